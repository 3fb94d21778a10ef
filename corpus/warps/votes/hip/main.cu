#include "hipify_support/integer.h"
#include "hipify_support/warp_intrinsics.h"
#include "hip/hip_runtime.h"
#include <cstdio>

__global__ void compact(int* out) {
  const unsigned lane = threadIdx.x % 32;
  const bool keep = threadIdx.x % 3 == 0;
  const unsigned kept = hipify_ballot_sync(0xffffffff, keep);
  int slot = -1;
  if (keep) {
    int first;  // Only the leader sets it.
    if (lane == __ffs(kept) - 1) first = 100 * (threadIdx.x / 32);
    slot = hipify_shfl_sync(kept, first, __ffs(kept) - 1) + hipify::popc(kept & ((1u << lane) - 1));
  }
  hipify_syncwarp();
  const unsigned active = hipify_activemask();
  out[threadIdx.x] = slot + hipify_any_sync(active, keep) - hipify_all_sync(active, keep) - hipify_uni_sync(active, keep);
}

int main() {
  int host[96], *device;
  hipMalloc(&device, sizeof host);
  compact<<<1, 96>>>(device);
  hipMemcpy(host, device, sizeof host, hipMemcpyDeviceToHost);
  for (int i = 0; i < 96; i += 3) printf("%d ", host[i]);
  printf("\n");
}
