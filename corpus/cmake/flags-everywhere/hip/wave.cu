#include "hip/hip_runtime.h"

__global__ void wave_kernel(int* x) { x[0] = FROM_STRING + FROM_HOST + AND_MORE + FROM_LIST; }

void wave(int* x) { wave_kernel<<<1, 1>>>(x); }
