#include "hip/hip_runtime.h"

extern "C" __global__ void fill(int* x) { x[0] = 1; }
