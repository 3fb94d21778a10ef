#include "hip/hip_runtime.h"

__global__ void small_kernel(int* x) { x[0] += 1; }

void small(int* x) { small_kernel<<<1, 1>>>(x); }
