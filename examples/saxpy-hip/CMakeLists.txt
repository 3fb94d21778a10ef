cmake_minimum_required(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/hipify_support/hip_language.cmake")
hipify_prepare_hip(gfx90a)
project(saxpy LANGUAGES CXX HIP)

add_executable(saxpy saxpy.cu)
set_source_files_properties(saxpy.cu PROPERTIES LANGUAGE HIP)
