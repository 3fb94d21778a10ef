cmake_minimum_required(VERSION 3.21)
if(NOT DEFINED CMAKE_HIP_ARCHITECTURES)
  set(CMAKE_HIP_ARCHITECTURES gfx90a CACHE STRING "AMD GPUs to build for")
endif()
project(demo LANGUAGES CXX HIP)
add_compile_options("$<$<COMPILE_LANGUAGE:HIP>:SHELL:-Xarch_device -O3>")

string(APPEND CMAKE_HIP_FLAGS " -Wall -DFROM_STRING=1")
set(FAST "-fgpu-flush-denormals-to-zero -fgpu-approx-transcendentals -fno-hip-fp32-correctly-rounded-divide-sqrt")
set(CMAKE_HIP_FLAGS "${CMAKE_HIP_FLAGS} ${FAST}")
# Lambdas run on the device.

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
  $<$<AND:$<CONFIG:Debug>,$<COMPILE_LANGUAGE:HIP>>:-g>)
set_source_files_properties(wave.cu PROPERTIES COMPILE_FLAGS -ffp-contract=off COMPILE_OPTIONS "")

set(APPLE_FLAGS -arch arm64)
set(GENERATOR -G Ninja)
message(STATUS "Try -lineinfo")
