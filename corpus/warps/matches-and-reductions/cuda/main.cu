#include <cstdio>

__global__ void tally(int* out) {
  const int key = threadIdx.x % 5;
  const unsigned peers = __match_any_sync(~0u, key ? float(key) : nanf(""));
  int same;
  __match_all_sync(peers, (long long)key, &same);
  const int span = __reduce_max_sync(peers, int(threadIdx.x)) - __reduce_min_sync(peers, int(threadIdx.x));
  const unsigned bits = __reduce_or_sync(~0u, 1u << key) ^ __reduce_and_sync(~0u, 7) ^ __reduce_xor_sync(~0u, key);
  out[threadIdx.x] = __reduce_add_sync(peers, same) + 100 * span + 10000 * bits;
}

int main() {
  int host[64], *device;
  cudaMalloc(&device, sizeof host);
  tally<<<1, 64>>>(device);
  cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
  for (int i = 0; i < 64; i += 7) printf("%d ", host[i]);
  printf("\n");
}
