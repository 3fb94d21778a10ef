cmake_minimum_required(VERSION 3.21)
if(NOT DEFINED CMAKE_HIP_ARCHITECTURES)
  set(CMAKE_HIP_ARCHITECTURES gfx90a CACHE STRING "AMD GPUs to build for")
endif()
project(demo LANGUAGES CXX HIP)
add_compile_options("$<$<COMPILE_LANGUAGE:HIP>:SHELL:-Xarch_device -O3>")

# hipify: off
set(CMAKE_CUDA_FLAGS "-lineinfo")
# hipify: on
set(CMAKE_HIP_FLAGS "-gline-tables-only")
find_package(TensorRT) # hipify: ignore[cmake-package-unsupported]
find_package(OptiX)
