cmake_minimum_required(VERSION 3.21)
project(demo LANGUAGES CXX CUDA)
set(CMAKE_CXX_STANDARD 11)

add_library(sums STATIC sums.cpp plain.cpp)
