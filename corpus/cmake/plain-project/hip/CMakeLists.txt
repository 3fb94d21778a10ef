cmake_minimum_required(VERSION 3.21)
cmake_policy(VERSION 3.18)
include("${CMAKE_CURRENT_LIST_DIR}/hipify_support/hip_language.cmake")
hipify_prepare_hip(gfx90a)
project(tally VERSION 1.0 DESCRIPTION "CUDA" LANGUAGES HIP CXX)
find_package(hip REQUIRED)

set(CMAKE_HIP_STANDARD 17)

# The header is listed for the sake of editors.
add_executable(tally main.cpp count.cu count.cuh)
set_source_files_properties(count.cu PROPERTIES LANGUAGE HIP)
set_source_files_properties(count.cuh PROPERTIES HEADER_FILE_ONLY ON)
target_link_libraries(tally PRIVATE hip::host)
target_compile_definitions(tally PRIVATE USE_CUDA $<$<COMPILE_LANGUAGE:HIP>:STEP=2>)
