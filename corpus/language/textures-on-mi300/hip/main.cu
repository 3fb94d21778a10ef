#include "hip/hip_runtime.h"

__global__ void look_up(hipTextureObject_t table, const int* keys, float* out) {
  out[threadIdx.x] = tex1Dfetch<float>(table, keys[threadIdx.x]);
}
