cmake_minimum_required(VERSION 3.21)
if(NOT DEFINED CMAKE_HIP_ARCHITECTURES)
  set(CMAKE_HIP_ARCHITECTURES gfx90a CACHE STRING "AMD GPUs to build for")
endif()
project(demo LANGUAGES CXX HIP)
add_compile_options("$<$<COMPILE_LANGUAGE:HIP>:SHELL:-Xarch_device -O3>")

set(MODULE_FLAGS -gline-tables-only)

find_program(NVCC hipcc)
add_custom_command(OUTPUT fill.fatbin
  COMMAND ${CMAKE_HIP_COMPILER} -x hip "--offload-arch=$<JOIN:${CMAKE_HIP_ARCHITECTURES},$<COMMA>>" -Xarch_device -O3 ${MODULE_FLAGS} --cuda-device-only -c ${CMAKE_CURRENT_SOURCE_DIR}/fill.cu -o fill.fatbin
  DEPENDS fill.cu VERBATIM)
add_custom_target(module ALL DEPENDS fill.fatbin)
add_custom_target(object COMMAND ${CMAKE_HIP_COMPILER} -x hip "--offload-arch=$<JOIN:${CMAKE_HIP_ARCHITECTURES},$<COMMA>>" -Xarch_device -O3 -c -fPIC ${CMAKE_CURRENT_SOURCE_DIR}/fill.cu)
add_custom_target(listing COMMAND ${NVCC} -x hip "--offload-arch=$<JOIN:${CMAKE_HIP_ARCHITECTURES},$<COMMA>>" -Xarch_device -O3 --cuda-device-only -c ${CMAKE_CURRENT_SOURCE_DIR}/fill.cu -o fill.ptx)
