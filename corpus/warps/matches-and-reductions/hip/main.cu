#include "hipify_support/warp_intrinsics.h"
#include "hip/hip_runtime.h"
#include <cstdio>

__global__ void tally(int* out) {
  const int key = threadIdx.x % 5;
  const unsigned peers = hipify_match_any_sync(~0u, key ? float(key) : nanf(""));
  int same;
  hipify_match_all_sync(peers, (long long)key, &same);
  const int span = hipify_reduce_max_sync(peers, int(threadIdx.x)) - hipify_reduce_min_sync(peers, int(threadIdx.x));
  const unsigned bits = hipify_reduce_or_sync(~0u, 1u << key) ^ hipify_reduce_and_sync(~0u, 7) ^ hipify_reduce_xor_sync(~0u, key);
  out[threadIdx.x] = hipify_reduce_add_sync(peers, same) + 100 * span + 10000 * bits;
}

int main() {
  int host[64], *device;
  hipMalloc(&device, sizeof host);
  tally<<<1, 64>>>(device);
  hipMemcpy(host, device, sizeof host, hipMemcpyDeviceToHost);
  for (int i = 0; i < 64; i += 7) printf("%d ", host[i]);
  printf("\n");
}
