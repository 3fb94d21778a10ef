// Fills three numbers.

#include <cstdio>
#include "kernels.cuh"

int main() {
  int* out;
  cudaMallocManaged(&out, 3 * sizeof(int));
  fill<<<1, 3>>>(out);
  cudaDeviceSynchronize();
  std::printf("%d %d %d\n", out[0], out[1], out[2]);
}
