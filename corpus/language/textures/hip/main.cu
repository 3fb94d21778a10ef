#include "hip/hip_runtime.h"

__global__ void sample(float4* out, hipTextureObject_t texture) {
  out[0] = tex2D<float4>(texture, 0.5f, 0.5f);
  out[1] = tex2Dgather<float4>(texture, 0.5f, 0.5f, 1);
  out[2] = texCubemapGrad<float4>(texture, 1, 0, 0, out[0], out[1]);
}
