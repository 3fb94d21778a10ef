#include "hipify_support/warp_intrinsics.h"
#include "hip/hip_runtime.h"
#include <cstdio>

#include "shuffles.cuh"

__global__ void swap(int* out) {
  const Complex<double> z = hipify_shfl_xor_sync(~0u, Complex<double>{1.0 * threadIdx.x, 2}, 3);
  const int2 p = geometry::hipify_shfl_down_sync(~0u, make_int2(threadIdx.x, 1), 2);
  out[threadIdx.x] = int(z.re * z.im) + 1000 * p.x + hipify_shfl_xor_sync(~0u, p.y, 1);
}

int main() {
  int host[64], *device;
  hipMalloc(&device, sizeof host);
  swap<<<1, 64>>>(device);
  hipMemcpy(host, device, sizeof host, hipMemcpyDeviceToHost);
  for (int i = 0; i < 64; i += 5) printf("%d ", host[i]);
  printf("\n");
}
