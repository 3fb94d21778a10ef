cmake_minimum_required(VERSION 3.21)
project(demo LANGUAGES CXX CUDA)

set(MODULE_FLAGS -lineinfo)
foreach(arch ${CMAKE_CUDA_ARCHITECTURES})
  list(APPEND MODULE_FLAGS -gencode arch=compute_${arch},code=sm_${arch})
endforeach()

find_program(NVCC nvcc)
add_custom_command(OUTPUT fill.fatbin
  COMMAND ${CMAKE_CUDA_COMPILER} ${MODULE_FLAGS} -fatbin ${CMAKE_CURRENT_SOURCE_DIR}/fill.cu -o fill.fatbin
  DEPENDS fill.cu VERBATIM)
add_custom_target(module ALL DEPENDS fill.fatbin)
add_custom_target(object COMMAND nvcc -c -Xcompiler -fPIC ${CMAKE_CURRENT_SOURCE_DIR}/fill.cu)
add_custom_target(listing COMMAND ${NVCC} -ptx ${CMAKE_CURRENT_SOURCE_DIR}/fill.cu -o fill.ptx)
