#include <cstdio>

#include "shuffles.cuh"

__global__ void swap(int* out) {
  const Complex<double> z = __shfl_xor_sync(~0u, Complex<double>{1.0 * threadIdx.x, 2}, 3);
  const int2 p = geometry::__shfl_down_sync(~0u, make_int2(threadIdx.x, 1), 2);
  out[threadIdx.x] = int(z.re * z.im) + 1000 * p.x + __shfl_xor_sync(~0u, p.y, 1);
}

int main() {
  int host[64], *device;
  cudaMalloc(&device, sizeof host);
  swap<<<1, 64>>>(device);
  cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
  for (int i = 0; i < 64; i += 5) printf("%d ", host[i]);
  printf("\n");
}
