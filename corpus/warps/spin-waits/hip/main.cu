#include "hipify_support/clocks.h"
#include "hipify_support/warp_intrinsics.h"
#include "hip/hip_runtime.h"
#include "hipify_support/cuda_atomic.h"

__device__ int lock;

__global__ void waits(volatile int* ready, int* plain, float* total) {
  while (atomicCAS(&lock, 0, 1) != 0) {
  }
  *total += hipify_shfl_sync(hipify_activemask(), 1, 0);
  atomicExch(&lock, 0);
  while (*ready == 0) __threadfence();
  int seen;
  do {
    seen = atomicAdd(plain, 0);
  } while (seen < 4);
}

__global__ void does_not_wait(volatile int* parent, int* largest, int node) {
  int old = *largest, assumed;
  do {
    assumed = old;
    old = atomicCAS(largest, assumed, assumed > node ? assumed : node);
  } while (assumed != old);
  while (parent[node] != node) node = parent[node];
  while (parent[++node] < 0);
  const long long end = clock64() + 100;
  while (clock64() < end);
}

void on_the_host(volatile int* ready) {
  while (!*ready);
}

__global__ void between_warps(int* flag, int* data) {
  hipify::atomic_ref<int, hipify::thread_scope_block> ready(*flag);
  if (threadIdx.x == 0) ready.wait(0);
  if (threadIdx.x == 32) ready.store(1), ready.notify_all();
}

__device__ void arrive_and_wait(volatile int* arrived) {
  atomicAdd((int*)arrived, 1);
  while (*arrived < gridDim.x);
}

__global__ void between_blocks(volatile int* arrived) {
  const bool is_leader = threadIdx.y * blockDim.x + threadIdx.x == 0;
  if (is_leader) arrive_and_wait(arrived);
  __syncthreads();
}

__global__ void for_the_host(volatile int* ready) {
  while (!*ready);
}

void hold_stream(int* ready) { for_the_host<<<1, 1>>>(ready); }
