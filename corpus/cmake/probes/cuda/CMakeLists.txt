cmake_minimum_required(VERSION 3.21)
project(probes C CXX CUDA)
find_package(CUDAToolkit REQUIRED)
include(CheckIncludeFile)
include(CheckLibraryExists)
include(CheckSourceCompiles)
include(CheckSymbolExists)

find_path(CUB_DIR cub/version.cuh HINTS ${CUDAToolkit_INCLUDE_DIRS} PATH_SUFFIXES cccl)
find_path(LIBCU_DIR cuda/std/array HINTS ${CUDAToolkit_INCLUDE_DIRS} PATH_SUFFIXES cccl)
find_path(NCCL_DIR nccl.h)

set(CMAKE_REQUIRED_INCLUDES ${CUDAToolkit_INCLUDE_DIRS})
set(CMAKE_REQUIRED_LIBRARIES cudart)
check_include_file(cuda_runtime_api.h HAS_HEADER)
check_symbol_exists(cudaMallocAsync cuda_runtime_api.h HAS_POOLS)
check_library_exists(cudart cudaFree "${CUDAToolkit_LIBRARY_DIR}" HAS_RUNTIME)
check_source_compiles(CUDA "__global__ void k() {}\nint main() { k<<<1, 1>>>(); return cudaDeviceReset(); }" HAS_KERNELS)
try_compile(HAS_DEVICE ${CMAKE_BINARY_DIR}/device ${CMAKE_CURRENT_SOURCE_DIR}/trial.cu)

file(WRITE ${CMAKE_BINARY_DIR}/version.c "#include <nccl.h>\nint main(void) { return NCCL_MAJOR < 2; }\n")
try_compile(HAS_NCCL_2 ${CMAKE_BINARY_DIR}/version ${CMAKE_BINARY_DIR}/version.c
  CMAKE_FLAGS "-DINCLUDE_DIRECTORIES=${NCCL_DIR}")

find_package(PkgConfig REQUIRED)
pkg_check_modules(BLAS cublas>=11)

foreach(answer CUB_DIR LIBCU_DIR NCCL_DIR HAS_HEADER HAS_POOLS HAS_RUNTIME HAS_KERNELS HAS_DEVICE HAS_NCCL_2 BLAS_FOUND)
  if(NOT ${answer})
    message(SEND_ERROR "${answer} is off")
  endif()
endforeach()
add_executable(trial trial.cu)
