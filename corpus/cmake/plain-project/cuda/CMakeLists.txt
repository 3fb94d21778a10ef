cmake_minimum_required(VERSION 3.18)
project(tally VERSION 1.0 DESCRIPTION "CUDA" LANGUAGES CUDA CXX)

set(CMAKE_CUDA_STANDARD 17)
set(CMAKE_CUDA_ARCHITECTURES 70 80)

# The header is listed for the sake of editors.
add_executable(tally main.cpp count.cu count.cuh)
target_compile_definitions(tally PRIVATE USE_CUDA $<$<COMPILE_LANGUAGE:CUDA>:STEP=2>)
