# Removes the stamp when the mirror is stale, so that Make translates again. Make cannot decide that itself:
# it stops at a deleted input, and does not miss a deleted byproduct.

include("${work}/facts.cmake")
foreach(input IN LISTS inputs)
  if("${source}/${input}" IS_NEWER_THAN "${work}/stamp")  # Also true when either is missing.
    file(REMOVE "${work}/stamp")
    return()
  endif()
endforeach()
foreach(output IN LISTS outputs)
  if(NOT EXISTS "${work}/tree/${output}")
    file(REMOVE "${work}/stamp")
    return()
  endif()
endforeach()
