cmake_minimum_required(VERSION 3.12)
project(chain CXX CUDA)

add_library(twice STATIC twice.cu)
set_property(TARGET twice PROPERTY CUDA_SEPARABLE_COMPILATION ON)

set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)
add_library(apply STATIC apply.cu)
target_link_libraries(apply PRIVATE twice)

add_executable(app main.cpp)
target_link_libraries(app PRIVATE apply)
set_target_properties(app PROPERTIES CUDA_RESOLVE_DEVICE_SYMBOLS ON OUTPUT_NAME chain)
