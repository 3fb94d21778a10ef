#include "hip/hip_runtime.h"

__global__ void __cluster_dims__(2, 1, 1) paired(int* out) { out[blockIdx.x] = 1; }
