#include "hip/hip_runtime.h"

__global__ void big_kernel(int* x) { x[0] += 1; }

void big(int* x) { big_kernel<<<1, 1>>>(x); }
