cmake_minimum_required(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/hipify_support/hip_language.cmake")
hipify_prepare_hip(gfx90a)
project(demo LANGUAGES CXX HIP)
include("${CMAKE_CURRENT_LIST_DIR}/hipify_support/hip_targets.cmake")
include(CMakePackageConfigHelpers)
find_package(hip REQUIRED)
find_package(hiprand REQUIRED)

set(SOURCES src/scale.cu include/scale.h)
add_library(scale STATIC ${SOURCES})
target_include_directories(scale PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:include>)
target_link_libraries(scale PUBLIC hip::host PRIVATE hip::hiprand)

set(HEADER_DIR include)
configure_package_config_file(ScaleConfig.cmake.in ScaleConfig.cmake
  INSTALL_DESTINATION lib/cmake/Scale PATH_VARS HEADER_DIR)
install(TARGETS scale EXPORT ScaleTargets)
install(EXPORT ScaleTargets NAMESPACE Scale:: DESTINATION lib/cmake/Scale)
install(FILES include/scale.h DESTINATION include)
install(SCRIPT "${CMAKE_CURRENT_LIST_DIR}/hipify_support/hip_install.cmake")
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/ScaleConfig.cmake DESTINATION lib/cmake/Scale)
