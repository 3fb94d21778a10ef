cmake_minimum_required(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/hipify_support/hip_language.cmake")
hipify_prepare_hip(gfx90a)
project(demo LANGUAGES CXX HIP)

# hipify: off
set(CMAKE_CUDA_FLAGS "-lineinfo")
# hipify: on
set(CMAKE_HIP_FLAGS "-Xarch_device -gline-tables-only")
find_package(TensorRT) # hipify: ignore[cmake-package-unsupported]
find_package(OptiX)
