# find_package(Hipify): keep CUDA as the only source, and translate it while building.
#
#   hipify_target(<target>... [SOURCE_DIR <dir>] [OPTIONS <option>...])
#   hipify_add_subdirectory(<dir> [EXCLUDE_FROM_ALL] [OPTIONS <option>...])
#
# HIPIFY_EXECUTABLE is the command that runs hipify. It may be a list.

if(CMAKE_VERSION VERSION_LESS 3.21)
  set(Hipify_FOUND FALSE)
  set(Hipify_NOT_FOUND_MESSAGE "Hipify needs CMake 3.21, the first with the HIP language. This is ${CMAKE_VERSION}.")
  return()
endif()

# The program that was installed with this package comes before any other on PATH.
get_filename_component(_hipify_site "${CMAKE_CURRENT_LIST_DIR}/../../../.." ABSOLUTE)
if(NOT HIPIFY_EXECUTABLE)
  find_program(HIPIFY_EXECUTABLE hipify NO_DEFAULT_PATH DOC "The hipify program"
    PATHS "${_hipify_site}/../../../bin" "${_hipify_site}/../../Scripts" "${_hipify_site}/bin")
  find_program(HIPIFY_EXECUTABLE hipify DOC "The hipify program")
endif()
if(NOT HIPIFY_EXECUTABLE)
  set(Hipify_FOUND FALSE)
  set(Hipify_NOT_FOUND_MESSAGE "The hipify program was not found. Put it on PATH, or set HIPIFY_EXECUTABLE.")
  return()
endif()

cmake_policy(PUSH)
cmake_policy(VERSION 3.21)
string(REGEX REPLACE "([][*?])" "[\\1]" _hipify_pattern "${CMAKE_CURRENT_LIST_DIR}")
file(GLOB _hipify_modules "${_hipify_pattern}/Hipify*.cmake")
list(FILTER _hipify_modules EXCLUDE REGEX "/HipifyConfig[A-Za-z]*\\.cmake$")
foreach(_hipify_module IN LISTS _hipify_modules)
  include("${_hipify_module}")
endforeach()
cmake_policy(POP)
