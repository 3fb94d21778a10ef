#include "hip/hip_runtime.h"

__global__ void scale(float* v) { v[0] = isnan(v[1]) ? 0 : rsqrtf(v[1]); }
