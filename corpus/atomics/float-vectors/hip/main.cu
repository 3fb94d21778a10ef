#include "hipify_support/atomics.h"
#include "hip/hip_runtime.h"

__global__ void splat(float4* pixels, float2* moments, float4 colour) {
  atomicAdd(&pixels[threadIdx.x % 4], colour);
  moments[1] = atomicAdd_system(moments, make_float2(colour.x, colour.x * colour.x));
}
