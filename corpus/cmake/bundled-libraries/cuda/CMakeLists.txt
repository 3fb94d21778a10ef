cmake_minimum_required(VERSION 3.21)
project(bundled CXX CUDA)
set(CMAKE_CXX_STANDARD 11)

include(FetchContent)
FetchContent_Declare(cccl
  GIT_REPOSITORY https://github.com/NVIDIA/cccl.git
  GIT_TAG v2.8.0)
FetchContent_MakeAvailable(cccl)

set(DEPS ${PROJECT_SOURCE_DIR}/deps)
add_subdirectory(${DEPS}/thrust-1.9)
include_directories(${PROJECT_SOURCE_DIR} ${DEPS}/thrust-1.9)

add_executable(sum sum.cu)
target_link_libraries(sum PRIVATE CCCL::CCCL)
