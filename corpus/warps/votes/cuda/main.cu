#include <cstdio>

__global__ void compact(int* out) {
  const unsigned lane = threadIdx.x % 32;
  const bool keep = threadIdx.x % 3 == 0;
  const unsigned kept = __ballot_sync(0xffffffff, keep);
  int slot = -1;
  if (keep) {
    int first;  // Only the leader sets it.
    if (lane == __ffs(kept) - 1) first = 100 * (threadIdx.x / 32);
    slot = __shfl_sync(kept, first, __ffs(kept) - 1) + __popc(kept & ((1u << lane) - 1));
  }
  __syncwarp();
  const unsigned active = __activemask();
  out[threadIdx.x] = slot + __any_sync(active, keep) - __all_sync(active, keep) - __uni_sync(active, keep);
}

int main() {
  int host[96], *device;
  cudaMalloc(&device, sizeof host);
  compact<<<1, 96>>>(device);
  cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
  for (int i = 0; i < 96; i += 3) printf("%d ", host[i]);
  printf("\n");
}
