cmake_minimum_required(VERSION 3.21)
if(NOT DEFINED CMAKE_HIP_ARCHITECTURES)
  set(CMAKE_HIP_ARCHITECTURES gfx90a CACHE STRING "AMD GPUs to build for")
endif()
project(demo LANGUAGES CXX HIP)
include("${CMAKE_CURRENT_LIST_DIR}/hipify_support/hip_targets.cmake")

function(add_module name)
  add_library(${name} STATIC ${ARGN})
endfunction()

file(GLOB KERNELS kernels/*)
set_source_files_properties(kernels/table.cu PROPERTIES HEADER_FILE_ONLY ON)
add_module(kernels ${KERNELS})
add_subdirectory(extra)

add_executable(app main.cpp)
target_link_libraries(app kernels)
