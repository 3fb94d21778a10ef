#include "hipify_support/vectors.h"
#include "hip/hip_runtime.h"
#include <cstdio>

using ::float4;
struct Pixel;

__global__ void copy(float4* to, const float4* from, struct Pixel*) { *to = *from; }

int main() {
  float4* pair;
  hipMallocManaged(&pair, 2 * sizeof(float4));
  pair[0] = make_float4(1, 2, 3, 4);
  copy<<<1, 1>>>(pair + 1, pair, nullptr);
  hipDeviceSynchronize();
  printf("%g %g\n", pair[1].x, pair[1].w);
}
