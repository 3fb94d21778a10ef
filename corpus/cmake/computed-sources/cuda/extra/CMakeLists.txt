target_sources(kernels PRIVATE $<$<BOOL:ON>:${CMAKE_CURRENT_SOURCE_DIR}/shift.cu>)
