cmake_minimum_required(VERSION 3.21)
project(maths CXX)

find_package(CUDAToolkit 12.0 EXACT QUIET PATHS /opt/cuda)
find_package(Thrust REQUIRED CONFIG)
find_package(Threads REQUIRED)
find_package(NCCL 2.18)

add_library(maths INTERFACE)
if(CUDAToolkit_FOUND AND TARGET CUDA::cusolver)
  thrust_create_target(Thrust)
  target_link_libraries(maths INTERFACE
    CUDA::cublasLt
    CUDA::cusparse_static # Smaller to ship.
    $<$<CONFIG:Debug>:CUDA::nvrtc>
    CUDA::culibos
    Thrust Threads::Threads)
endif()
if(NCCL_FOUND)
  target_link_libraries(maths INTERFACE NCCL::nccl)
endif()
