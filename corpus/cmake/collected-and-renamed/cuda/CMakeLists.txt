cmake_minimum_required(VERSION 3.21)
project(collected LANGUAGES CXX CUDA)

aux_source_directory(src SOURCES)
add_executable(app ${SOURCES})
