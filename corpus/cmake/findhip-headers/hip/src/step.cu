#include "hip/hip_runtime.h"
#include "table.cu"

__global__ void step_kernel(int* x) { x[0] = table[0]; }

void step(int* x) { step_kernel<<<1, 1>>>(x); }
