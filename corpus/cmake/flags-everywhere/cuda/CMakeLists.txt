cmake_minimum_required(VERSION 3.21)
project(demo LANGUAGES CXX CUDA)

string(APPEND CMAKE_CUDA_FLAGS " -gencode arch=compute_80,code=sm_80 -Xcompiler \"-Wall -DFROM_STRING=1\"")
set(FAST --use_fast_math)
set(CMAKE_CUDA_FLAGS "${CMAKE_CUDA_FLAGS} ${FAST}")
set(CMAKE_CUDA_FLAGS "${CMAKE_CUDA_FLAGS} --extended-lambda") # Lambdas run on the device.

set(HOST_FLAGS "-DFROM_HOST=1 -DAND_MORE=1")
set(TUNING
  --threads 4
  -Xptxas -v # Shows the registers.
  -Xcompiler ${HOST_FLAGS})

add_library(wave OBJECT wave.cu)
target_compile_options(wave PRIVATE
  $<$<COMPILE_LANGUAGE:CUDA>:
    --expt-relaxed-constexpr
    -Xcompiler=-DFROM_LIST=1,-Wextra
    ${TUNING}>
  "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:-Xcompiler=-ffast-math>"
  "$<$<COMPILE_LANG_AND_ID:CUDA,Clang>:--cuda-path=/nowhere>"
  $<$<AND:$<CONFIG:Debug>,$<COMPILE_LANGUAGE:CUDA>>:-G>
  $<$<COMPILE_LANGUAGE:CUDA>:-Xcudafe --diag_suppress=177>)
set_source_files_properties(wave.cu PROPERTIES COMPILE_FLAGS --fmad=false COMPILE_OPTIONS -maxrregcount=32)

set(APPLE_FLAGS -arch arm64)
set(GENERATOR -G Ninja)
message(STATUS "Try -lineinfo")
