cmake_minimum_required(VERSION 3.21)
cmake_policy(VERSION 3.12)
include("${CMAKE_CURRENT_LIST_DIR}/hipify_support/hip_language.cmake")
hipify_prepare_hip(gfx90a)
project(chain CXX HIP)
include("${CMAKE_CURRENT_LIST_DIR}/hipify_support/hip_targets.cmake")

add_library(twice STATIC twice.cu)
target_compile_options(twice PRIVATE $<$<COMPILE_LANGUAGE:HIP>:-fgpu-rdc>)
target_link_options(twice PUBLIC "$<$<LINK_LANGUAGE:HIP>:-fgpu-rdc;--hip-link>")

set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)
add_library(apply STATIC apply.cu)
target_link_libraries(apply PRIVATE twice)

add_executable(app main.cpp)
target_link_libraries(app PRIVATE apply)
set_target_properties(app PROPERTIES OUTPUT_NAME chain)
