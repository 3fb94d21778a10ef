"""Ask libclang what syntax cannot tell: the types in CUDA sources, and the errors in HIP output."""
