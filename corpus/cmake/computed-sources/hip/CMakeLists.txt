cmake_minimum_required(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/hipify_support/hip_language.cmake")
hipify_prepare_hip(gfx90a)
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
