cmake_minimum_required(VERSION 3.21)
project(saxpy LANGUAGES CXX CUDA)

add_executable(saxpy saxpy.cu)
