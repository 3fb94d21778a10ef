cmake_minimum_required(VERSION 3.21)
project(demo LANGUAGES CXX CUDA)

# hipify: off
set(CMAKE_CUDA_FLAGS "-lineinfo")
# hipify: on
set(CMAKE_CUDA_FLAGS "-lineinfo")
find_package(TensorRT) # hipify: ignore[cmake-package-unsupported]
find_package(OptiX)
