# hipify_add_check(<name> SOURCE_DIR <dir> GOLDEN_DIR <dir> [OPTIONS <option>...])
#
# Adds the test <name>, which fails with a diff when GOLDEN_DIR is not the translation of SOURCE_DIR, and
# the target <name>-update, which makes it so. Relative paths, those in OPTIONS too, start at the current
# source folder.
function(hipify_add_check name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "SOURCE_DIR;GOLDEN_DIR" "OPTIONS")
  if(DEFINED arg_UNPARSED_ARGUMENTS OR "${arg_SOURCE_DIR}" STREQUAL "" OR "${arg_GOLDEN_DIR}" STREQUAL "")
    message(FATAL_ERROR "usage: hipify_add_check(<name> SOURCE_DIR <dir> GOLDEN_DIR <dir> [OPTIONS <option>...])")
  endif()
  get_filename_component(source "${arg_SOURCE_DIR}" ABSOLUTE)
  get_filename_component(golden "${arg_GOLDEN_DIR}" ABSOLUTE)
  set(command ${HIPIFY_EXECUTABLE} check "${source}" "${golden}" ${arg_OPTIONS})
  add_test(NAME "${name}" COMMAND ${command} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties("${name}" PROPERTIES LABELS hipify)
  add_custom_target("${name}-update" COMMAND ${command} --update
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" VERBATIM)
endfunction()
