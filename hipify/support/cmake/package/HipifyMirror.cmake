# Mirrors a source tree into the build folder, translated, and keeps the mirror up to date.
# A mirror is known by the name of the target that updates it. Its work folder holds:
#   tree/        the translation
#   facts.cmake  the lists that hipify wrote about it
#   stamp        when the build last updated it

# Sets `result` to the mirror of `source`. Calls with the same source and options share one.
function(_hipify_mirror source options result)
  if(NOT IS_DIRECTORY "${source}")
    message(FATAL_ERROR "hipify: ${source} is not a folder.")
  elseif(source STREQUAL CMAKE_BINARY_DIR)
    message(FATAL_ERROR "hipify: the build folder has to be another than the source folder, ${source}.")
  endif()
  string(SHA1 key "${source};${options}")
  get_property(mirror GLOBAL PROPERTY _HIPIFY_MIRROR_${key})
  if(NOT mirror)
    _hipify_name_mirror("${source}" mirror)
    _hipify_make_mirror(${mirror} "${source}" "${options}")
    set_property(GLOBAL PROPERTY _HIPIFY_MIRROR_${key} ${mirror})
  endif()
  set(${result} ${mirror} PARENT_SCOPE)
endfunction()

# The name leaves the options out, so that new ones rebuild only what they change.
function(_hipify_name_mirror source result)
  get_filename_component(stem "${source}" NAME)
  string(MAKE_C_IDENTIFIER "hipify_${stem}" stem)
  set(name ${stem})
  set(number 1)
  while(TARGET ${name})
    math(EXPR number "${number} + 1")
    set(name ${stem}_${number})
  endwhile()
  set(${result} ${name} PARENT_SCOPE)
endfunction()

function(_hipify_make_mirror mirror source options)
  set(work "${CMAKE_BINARY_DIR}/_hipify/${mirror}")
  set(command ${HIPIFY_EXECUTABLE} _cmake-step "${source}" "${work}" "${CMAKE_BINARY_DIR}" --line-directives ${options})
  # Running it now also removes the outputs of deleted files, before anything can include them.
  execute_process(COMMAND ${command} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "hipify failed on ${source} (${status}). Its messages are above.")
  endif()
  include("${work}/facts.cmake")
  if(untracked)
    message(WARNING "hipify: the build cannot watch these files, for the characters shown as ?: ${untracked}")
  endif()
  _hipify_watch("${source}" "${globs}" "${configure_inputs}")

  list(TRANSFORM outputs PREPEND "${work}/tree/")
  if(CMAKE_GENERATOR MATCHES "Ninja")
    # Ninja updates the mirror before it asks whether to configure again. A deleted input must not stop
    # it there, and only in a depfile may an input be missing.
    set(dependencies DEPFILE "${work}/inputs.d")
    file(REMOVE "${work}/stamp")  # Ninja reads the new depfile only after it has run the command.
  else()
    set(dependencies "")  # check_stamp.cmake looks at them.
  endif()
  # Headers have to be byproducts too, or Ninja takes a second build to see that they changed.
  add_custom_command(
    OUTPUT "${work}/stamp"
    BYPRODUCTS ${outputs} "${work}/facts.cmake"
    COMMAND ${command}
    COMMAND "${CMAKE_COMMAND}" -E touch "${work}/stamp"
    ${dependencies}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Translating CUDA to HIP (${mirror})"
    VERBATIM)
  add_custom_target(${mirror} DEPENDS "${work}/stamp")
  set_target_properties(${mirror} PROPERTIES _HIPIFY_SOURCE "${source}" _HIPIFY_WORK "${work}")
  if(NOT CMAKE_GENERATOR MATCHES "Ninja")
    add_custom_target(${mirror}_check "${CMAKE_COMMAND}" "-Dsource=${source}" "-Dwork=${work}"
      -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check_stamp.cmake" VERBATIM)
    add_dependencies(${mirror} ${mirror}_check)
  endif()

  get_property(scheduled GLOBAL PROPERTY _HIPIFY_POINTING_SCHEDULED)
  if(NOT scheduled)
    # Now, so that it comes before the pass of hip_targets.cmake, which a mirrored project may schedule.
    cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _hipify_point_targets)
    set_property(GLOBAL PROPERTY _HIPIFY_POINTING_SCHEDULED TRUE)
  endif()
endfunction()

# Configure again when a file is added or deleted, or the settings or hipify itself change.
function(_hipify_watch source globs files)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  string(REGEX REPLACE "([][*?])" "[\\1]" source "${source}")
  foreach(glob IN LISTS globs)
    file(GLOB listed CONFIGURE_DEPENDS "${source}/${glob}")
  endforeach()
endfunction()
