#include "hip/hip_runtime.h"

__global__ void shift_kernel(int* x) { x[0] += 1; }

void shift(int* x) { shift_kernel<<<1, 1>>>(x); }
