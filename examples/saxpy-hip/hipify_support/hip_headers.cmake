# Written by hipify. A header that is compiled as HIP becomes an object file that breaks the link.

function(_hipify_is_header file result)
  get_filename_component(name "${file}" NAME)
  get_filename_component(path "${file}" ABSOLUTE)
  string(TOLOWER "${name}" name)
  if(name MATCHES "\\.(h|hh|hp|hpp|hxx|h\\+\\+|cuh|cuhpp|cuinc|inl|inc|ipp|tpp|tcc|txx|icc|impl|in)$"
     OR (NOT name MATCHES "\\." AND EXISTS "${path}" AND NOT IS_DIRECTORY "${path}"))
    set(${result} TRUE PARENT_SCOPE)
  else()
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

# Takes a list of sources, and keeps the headers among them from being compiled in this directory.
function(hipify_mark_headers)
  foreach(file IN LISTS ARGN)
    _hipify_is_header("${file}" is_header)
    get_source_file_property(marked "${file}" HIP_SOURCE_PROPERTY_FORMAT)
    string(TOLOWER "${file}" name)
    if(is_header OR (marked AND NOT name MATCHES "\\.(c|cc|cpp|cxx|c\\+\\+|cu|hip|o|obj|a|so)$"))
      set_source_files_properties("${file}" PROPERTIES HEADER_FILE_ONLY ON)
    endif()
  endforeach()
endfunction()

# FindHIP compiles a .cu file by its name, and skips a .hip file in silence unless it is marked.
function(hipify_mark_renamed)
  list(FILTER ARGN INCLUDE REGEX "\\.hip$")
  set_property(SOURCE ${ARGN} PROPERTY HIP_SOURCE_PROPERTY_FORMAT 1)
endfunction()
