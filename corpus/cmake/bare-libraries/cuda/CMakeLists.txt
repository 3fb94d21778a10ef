cmake_minimum_required(VERSION 3.21)
project(reduce CXX CUDA)

include_directories(/usr/local/cuda/include)
link_directories(/usr/local/cuda-12.4/lib64)

add_library(curand INTERFACE)
set(LIBS cublas -lnccl m)
add_executable(reduce reduce.cpp)
target_link_libraries(reduce ${LIBS} cudart cudadevrt nvToolsExt curand)
