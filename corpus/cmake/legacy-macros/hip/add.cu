#include "hip/hip_runtime.h"
#include "one.h"

__global__ void add_kernel(int* x) { x[0] += one; }

void add(int* x) { add_kernel<<<1, 1>>>(x); }
