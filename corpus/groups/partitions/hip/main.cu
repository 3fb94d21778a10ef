#include "hipify_support/groups.h"
#include "hip/hip_runtime.h"
#include <hip/hip_cooperative_groups.h>
#include "hipify_support/groups_reduce.h"
#include <cstdio>

using namespace hipify::groups;

__device__ int place(const thread_group& group) { return 10 * group.size() + group.thread_rank(); }

__global__ void split(int* out) {
  const auto warp = tiled_partition<32>(this_thread_block());
  const coalesced_group side = binary_partition(warp, threadIdx.x % 3 == 0);
  const coalesced_group bucket = labeled_partition(side, threadIdx.x % 4);
  const int first = invoke_one_broadcast(bucket, [] { return 7; });
  out[threadIdx.x] = reduce(bucket, first, plus<int>()) + 100 * place(tiled_partition(side, 4)) + bucket.shfl(1, 0);
}

__device__ int next_slot(int* counter) {
  const coalesced_group active = coalesced_threads();
  int first;
  if (active.thread_rank() == 0) first = atomicAdd(counter, active.size());
  return active.shfl(first, 0) + active.thread_rank();
}

__global__ void append(int* counter, int* slots) {
  if (threadIdx.x % 3 == 1) atomicAdd(slots + next_slot(counter), 1);
}

int main() {
  int host[64], *device;
  hipMalloc(&device, sizeof host);
  split<<<1, 64>>>(device);
  hipMemcpy(host, device, sizeof host, hipMemcpyDeviceToHost);
  for (int i = 0; i < 64; i += 3) printf("%d ", host[i]);
  printf("\n");
  hipMemset(device, 0, sizeof host);
  append<<<1, 64>>>(device, device + 1);
  hipMemcpy(host, device, sizeof host, hipMemcpyDeviceToHost);
  for (int i = 0; i < 24; ++i) printf("%d ", host[i]);
  printf("\n");
}
