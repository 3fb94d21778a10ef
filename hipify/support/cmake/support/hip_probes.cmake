# Written by hipify. It lets the tests that a project runs while it is configured work with ROCm.

# try_compile knows HIP by the extension .hip alone. `result` gets such a file, which includes `source`.
function(hipify_probe_source result source)
  get_filename_component(source "${source}" ABSOLUTE)
  get_filename_component(name "${source}" NAME_WE)
  set(${result} "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/hipify_probes/${name}.hip")
  file(WRITE "${${result}}" "#include <hip/hip_runtime.h>\n#include \"${source}\"\n")
  set(${result} "${${result}}" PARENT_SCOPE)
endfunction()

# ROCm has no pkg-config files. This writes one for CUDA's `module`, if ROCm's `library` is installed.
function(hipify_provide_module module version library)
  find_library(HIPIFY_${library}_LIBRARY ${library} HINTS ENV ROCM_PATH PATHS /opt/rocm PATH_SUFFIXES lib)
  find_path(HIPIFY_INCLUDE_DIR hip/hip_runtime.h HINTS ENV ROCM_PATH PATHS /opt/rocm PATH_SUFFIXES include)
  if(NOT HIPIFY_${library}_LIBRARY OR NOT HIPIFY_INCLUDE_DIR)
    return()
  endif()
  get_filename_component(folder "${HIPIFY_${library}_LIBRARY}" DIRECTORY)
  set(modules "${CMAKE_BINARY_DIR}/CMakeFiles/hipify_probes")
  file(WRITE "${modules}/${module}.pc" "Name: ${module}\nDescription: ${library} in place of ${module}\n"
    "Version: ${version}\nLibs: -L\"${folder}\" -l${library}\nCflags: -I\"${HIPIFY_INCLUDE_DIR}\" -D__HIP_PLATFORM_AMD__\n")
  set(ENV{PKG_CONFIG_PATH} "${modules}:$ENV{PKG_CONFIG_PATH}")
endfunction()
