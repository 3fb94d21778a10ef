# Written by hipify. What the HIP language needs to behave as CUDA did.

include("${CMAKE_CURRENT_LIST_DIR}/hip_targets.cmake")

# hipify_prepare_hip(<gpu>... [STANDARD <n>] [NVTX]) comes before the language is enabled.
#   <gpu>     What to build for on a machine that has no AMD GPU.
#   STANDARD  The oldest C++ that the libraries in use take.
#   NVTX      The sources use NVTX, which is only headers. ROCm's counterpart has to be linked.
function(hipify_prepare_hip)
  cmake_parse_arguments(arg NVTX STANDARD "" ${ARGN})
  set_property(GLOBAL PROPERTY _HIPIFY_STANDARD "${arg_STANDARD}")
  set_property(GLOBAL PROPERTY _HIPIFY_NVTX "${arg_NVTX}")
  _hipify_choose_gpus(${arg_UNPARSED_ARGUMENTS})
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
