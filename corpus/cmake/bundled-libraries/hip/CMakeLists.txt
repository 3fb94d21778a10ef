cmake_minimum_required(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/hipify_support/hip_language.cmake")
hipify_prepare_hip(gfx90a STANDARD 17)
project(bundled CXX HIP)
find_package(hip REQUIRED)
set(CMAKE_CXX_STANDARD 11)

include(FetchContent)
FetchContent_Declare(cccl DOWNLOAD_COMMAND ${CMAKE_COMMAND} -E true)
FetchContent_MakeAvailable(cccl)

set(DEPS ${PROJECT_SOURCE_DIR}/deps)
include_directories(${PROJECT_SOURCE_DIR})

add_executable(sum sum.cu)
set_source_files_properties(sum.cu PROPERTIES LANGUAGE HIP)
target_link_libraries(sum PRIVATE hip::host)
