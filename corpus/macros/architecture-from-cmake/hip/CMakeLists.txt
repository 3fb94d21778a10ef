cmake_minimum_required(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/hipify_support/hip_language.cmake")
hipify_prepare_hip(gfx90a)
project(scale LANGUAGES CXX HIP)
add_library(scale main.cu)
set_source_files_properties(main.cu PROPERTIES LANGUAGE HIP)
# The translated sources read this compute capability: 8.0
