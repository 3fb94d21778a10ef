cmake_minimum_required(VERSION 3.10)
project(blur CXX)

option(BLUR_USE_CUDA "Use the GPU" ON)
add_subdirectory(engine)

add_executable(blur main.cpp)
target_link_libraries(blur engine)
