cmake_minimum_required(VERSION 3.21)
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
  set(CMAKE_CUDA_ARCHITECTURES 75 86)
endif()
project(tiles CXX CUDA)

list(GET CMAKE_CUDA_ARCHITECTURES 0 oldest)
add_compile_definitions(OLDEST_ARCHITECTURE=${oldest})
