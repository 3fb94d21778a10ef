#include "hipify_support/atomics.h"
#include "hip/hip_runtime.h"
#include <cstdio>

__global__ void splat(float4* pixels, float2* moments, float4 colour) {
  atomicAdd(&pixels[threadIdx.x % 4], colour);
  moments[1] = atomicAdd_system(moments, make_float2(colour.x, colour.x * colour.x));
}

int main() {
  float4* pixels;
  hipMallocManaged(&pixels, 5 * sizeof *pixels);
  hipMemset(pixels, 0, 5 * sizeof *pixels);
  float2* moments = reinterpret_cast<float2*>(pixels + 4);
  splat<<<1, 39>>>(pixels, moments, make_float4(2, 3, 4, 5));
  splat<<<1, 1>>>(pixels, moments, make_float4(1, 1, 1, 1));
  hipDeviceSynchronize();
  for (int i = 0; i < 5; ++i) printf("%g %g %g %g\n", pixels[i].x, pixels[i].y, pixels[i].z, pixels[i].w);
}
