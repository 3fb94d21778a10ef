#include <cstdio>

struct float4;
struct Pixel;

__global__ void copy(struct float4* to, const struct float4* from, struct Pixel*) { *to = *from; }

int main() {
  struct float4* pair;
  cudaMallocManaged(&pair, 2 * sizeof(struct float4));
  pair[0] = make_float4(1, 2, 3, 4);
  copy<<<1, 1>>>(pair + 1, pair, nullptr);
  cudaDeviceSynchronize();
  printf("%g %g\n", pair[1].x, pair[1].w);
}
