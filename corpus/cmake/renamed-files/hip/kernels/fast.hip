#include "hip/hip_runtime.h"

__global__ void fast_kernel(int* x) { x[0] += STEP; }

void fast(int* x) { fast_kernel<<<1, 1>>>(x); }
