cmake_minimum_required(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/hipify_support/hip_language.cmake")
hipify_prepare_hip(gfx90a)
project(demo LANGUAGES CXX HIP)

set(MODULE_FLAGS -Xarch_device -gline-tables-only)

find_program(NVCC hipcc)
add_custom_command(OUTPUT fill.fatbin
  COMMAND ${CMAKE_HIP_COMPILER} -x hip "--offload-arch=$<JOIN:${CMAKE_HIP_ARCHITECTURES},$<COMMA>>" ${HIPIFY_DIALECT} ${MODULE_FLAGS} --cuda-device-only -c ${CMAKE_CURRENT_SOURCE_DIR}/fill.cu -o fill.fatbin
  DEPENDS fill.cu VERBATIM)
add_custom_target(module ALL DEPENDS fill.fatbin)
add_custom_target(object COMMAND ${CMAKE_HIP_COMPILER} -x hip "--offload-arch=$<JOIN:${CMAKE_HIP_ARCHITECTURES},$<COMMA>>" ${HIPIFY_DIALECT} -c -fPIC ${CMAKE_CURRENT_SOURCE_DIR}/fill.cu)
add_custom_target(listing COMMAND ${NVCC} -x hip "--offload-arch=$<JOIN:${CMAKE_HIP_ARCHITECTURES},$<COMMA>>" ${HIPIFY_DIALECT} --cuda-device-only -c ${CMAKE_CURRENT_SOURCE_DIR}/fill.cu -o fill.ptx)
