# Written by hipify. What the HIP language needs to behave as CUDA did.

file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/nvcc_dialect.txt" _hipify_flags REGEX "^-")
string(REPLACE " " ";" _hipify_flags "${_hipify_flags}")
set(HIPIFY_DIALECT "${_hipify_flags}" CACHE INTERNAL "The flags that make clang behave as nvcc does")

# Call it before the language is enabled. It takes the GPUs to build for on a machine that has none.
function(hipify_prepare_hip)
  _hipify_choose_gpus(${ARGN})
  _hipify_dialect_options(options)
  add_compile_options(${options})
endfunction()

function(_hipify_choose_gpus)
  if(NOT DEFINED CMAKE_HIP_ARCHITECTURES)
    _hipify_present_gpus(gpus)
    if(NOT gpus)
      # CMake would take gfx906 in silence.
      set(gpus "${ARGN}")
      message(STATUS "No AMD GPU was found: building for ${gpus}. Set CMAKE_HIP_ARCHITECTURES to change that.")
    endif()
    set(CMAKE_HIP_ARCHITECTURES "${gpus}" CACHE STRING "AMD GPUs to build for")
  endif()
endfunction()

function(_hipify_present_gpus result)
  set(${result} "" PARENT_SCOPE)
  foreach(name IN ITEMS rocm_agent_enumerator amdgpu-arch offload-arch)
    find_program(_HIPIFY_${name} ${name} HINTS ENV ROCM_PATH PATHS /opt/rocm PATH_SUFFIXES bin llvm/bin)
    mark_as_advanced(_HIPIFY_${name})
    if(_HIPIFY_${name})
      execute_process(COMMAND "${_HIPIFY_${name}}" OUTPUT_VARIABLE printed ERROR_QUIET TIMEOUT 20)
      # gfx000 is the CPU.
      string(REGEX MATCHALL "gfx[1-9][0-9a-f][0-9a-f]+" gpus "${printed}")
      if(gpus)
        list(REMOVE_DUPLICATES gpus)
        set(${result} "${gpus}" PARENT_SCOPE)
        return()
      endif()
    endif()
  endforeach()
endfunction()

# Host files discard HIP's statuses too.
function(_hipify_dialect_options result)
  string(REPLACE ";" " " flags "${HIPIFY_DIALECT}")
  set(${result}
    "$<$<COMPILE_LANGUAGE:HIP>:SHELL:${flags}>"
    "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-unused-result>"
    "$<$<COMPILE_LANG_AND_ID:CXX,Clang>:SHELL:-Xclang -Wno-unused-value>"
    PARENT_SCOPE)
endfunction()
