#include "hip/hip_runtime.h"
#include "count.cuh"

__global__ void count_kernel(int* x) { x[0] += step; }

void count(int* x) { count_kernel<<<1, 1>>>(x); }
