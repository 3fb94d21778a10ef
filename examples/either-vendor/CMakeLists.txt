# One CUDA source tree, built for either vendor:
#   cmake -S . -B build -DGPU_VENDOR=nvidia
#   cmake -S . -B build -DGPU_VENDOR=amd -DHipify_DIR="$(hipify cmake-dir)"
cmake_minimum_required(VERSION 3.21)
project(mean_square LANGUAGES CXX)

set(GPU_VENDOR nvidia CACHE STRING "nvidia or amd")

if(GPU_VENDOR STREQUAL "nvidia")
  enable_language(CUDA)
  find_package(CUDAToolkit REQUIRED)
endif()

add_executable(mean_square src/main.cpp src/count.cu include/check.h include/count.h)
target_include_directories(mean_square PRIVATE include)
target_compile_features(mean_square PRIVATE cxx_std_17)
target_link_libraries(mean_square PRIVATE CUDA::cudart CUDA::cublas nccl)

if(GPU_VENDOR STREQUAL "amd")
  find_package(Hipify REQUIRED)
  hipify_target(mean_square)
endif()
