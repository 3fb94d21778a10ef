cmake_minimum_required(VERSION 3.21)
project(maths CXX)

find_package(hip QUIET)
find_package(hipblaslt QUIET)
find_package(hipsolver QUIET)
find_package(hipsparse QUIET)
find_package(hiprtc QUIET)
find_package(Threads REQUIRED)
find_package(rccl)

add_library(maths INTERFACE)
if(hip_FOUND AND TARGET roc::hipsolver)
  add_library(Thrust INTERFACE IMPORTED)
  target_link_libraries(Thrust INTERFACE hip::host)
  target_link_libraries(maths INTERFACE
    roc::hipblaslt hip::host
    roc::hipsparse # Smaller to ship.
    $<$<CONFIG:Debug>:hiprtc::hiprtc>
    Thrust Threads::Threads)
endif()
if(rccl_FOUND)
  target_link_libraries(maths INTERFACE roc::rccl)
endif()
