cmake_minimum_required(VERSION 3.10)
project(barracuda CXX)

option(USE_CUDA "Not ready yet: enable_language(CUDA)" OFF)
set(CUDA_VERSION none)
set(BACKEND cuda)
#[[ find_package(CUDAToolkit) ]]
file(WRITE notes.txt [=[ ${CMAKE_CUDA_FLAGS} ]=])
add_library(cuda STATIC cuda.cpp)
add_executable(fish cuda.cpp)
target_link_libraries(fish cuda)
target_compile_definitions(fish PRIVATE CUDA_FOUND CMAKE_CUDA_COMPILER=0)
