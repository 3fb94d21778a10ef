cmake_minimum_required(VERSION 3.10)
project(grid CXX)
find_package(HIP MODULE REQUIRED)

macro(add_gpu_library name)
  set_source_files_properties(${ARGN} PROPERTIES HIP_SOURCE_PROPERTY_FORMAT 1)
  hip_add_library(${name} SHARED ${ARGN})
endmacro()

file(GLOB SOURCES src/*)
set_source_files_properties(src/limits.hpp grid.h PROPERTIES HIP_SOURCE_PROPERTY_FORMAT 1)
hip_add_library(grid SHARED grid.h ${SOURCES} HIPCC_OPTIONS -O2)
