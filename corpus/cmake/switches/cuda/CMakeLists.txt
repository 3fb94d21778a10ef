cmake_minimum_required(VERSION 3.21)
project(streams LANGUAGES CXX CUDA)
option(CUDA_API_PER_THREAD_DEFAULT_STREAM "Give each thread a default stream" ON)
list(APPEND definitions __CUDA_NO_HALF_OPERATORS__=1)
add_executable(streams main.cu)
target_compile_definitions(streams PRIVATE ${definitions}
  $<$<BOOL:${CUDA_API_PER_THREAD_DEFAULT_STREAM}>:CUDA_API_PER_THREAD_DEFAULT_STREAM>)
