// Größe
#include <cuda_runtime.h>
int size(size_t* a, size_t* b) { return cudaMemGetInfo(a, b); }
