# Make does not miss a deleted byproduct. Without the stamp, it translates again.

include("${work}/facts.cmake")
foreach(output IN LISTS outputs)
  if(NOT EXISTS "${work}/tree/${output}")
    file(REMOVE "${work}/stamp")
    break()
  endif()
endforeach()
