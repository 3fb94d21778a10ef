cmake_minimum_required(VERSION 3.21)
if(NOT DEFINED CMAKE_HIP_ARCHITECTURES)
  set(CMAKE_HIP_ARCHITECTURES gfx90a CACHE STRING "AMD GPUs to build for")
endif()
project(saxpy LANGUAGES CXX HIP)
add_compile_options("$<$<COMPILE_LANGUAGE:HIP>:SHELL:-Xarch_device -O3>")

add_executable(saxpy saxpy.cu)
set_source_files_properties(saxpy.cu PROPERTIES LANGUAGE HIP)
