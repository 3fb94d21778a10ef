cmake_minimum_required(VERSION 3.21)
project(scale LANGUAGES CXX CUDA)
add_library(scale main.cu)
set_target_properties(scale PROPERTIES CUDA_ARCHITECTURES "80-real;90")
