#include <cuda_runtime.h>

cudaError_t scale(int* x);
