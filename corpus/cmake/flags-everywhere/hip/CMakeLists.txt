cmake_minimum_required(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/hipify_support/hip_language.cmake")
hipify_prepare_hip(gfx90a)
project(demo LANGUAGES CXX HIP)

string(APPEND CMAKE_HIP_FLAGS " -Wall -DFROM_STRING=1")
set(FAST "-fgpu-flush-denormals-to-zero -fgpu-approx-transcendentals -fno-hip-fp32-correctly-rounded-divide-sqrt")
set(CMAKE_HIP_FLAGS "${CMAKE_HIP_FLAGS} ${FAST}")

set(HOST_FLAGS "-DFROM_HOST=1 -DAND_MORE=1")
set(TUNING
  -Rpass-analysis=kernel-resource-usage # Shows the registers.
  SHELL:${HOST_FLAGS})

add_library(wave OBJECT wave.cu)
set_source_files_properties(wave.cu PROPERTIES LANGUAGE HIP)
target_compile_options(wave PRIVATE
  $<$<COMPILE_LANGUAGE:HIP>:
    -DFROM_LIST=1;-Wextra
    ${TUNING}>
  "$<$<COMPILE_LANG_AND_ID:HIP,Clang>:SHELL:-Xarch_host -ffast-math>"
  "$<$<COMPILE_LANG_AND_ID:HIP,NVIDIA>:--cuda-path=/nowhere>"
  $<$<AND:$<CONFIG:Debug>,$<COMPILE_LANGUAGE:HIP>>:-Xarch_device;-g>)
set_source_files_properties(wave.cu PROPERTIES COMPILE_FLAGS "-Xarch_device -ffp-contract=off" COMPILE_OPTIONS "")

set(APPLE_FLAGS -arch arm64)
set(GENERATOR -G Ninja)
message(STATUS "Try -lineinfo")
