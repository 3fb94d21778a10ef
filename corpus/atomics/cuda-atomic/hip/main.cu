#include "hip/hip_runtime.h"
#include <cstdio>
#include "hipify_support/cuda_atomic.h"
#include "hipify_support/cuda_std_atomic.h"

__device__ hipify::atomic<int, hipify::thread_scope_device> tickets{0};
__device__ hipify::standard::atomic_flag started;

__global__ void queue(int* out) {
  hipify::atomic_ref<int, hipify::thread_scope_block> highest(out[0]);
  highest.fetch_max(tickets++, hipify::memory_order_relaxed);
  hipify::atomic_thread_fence(hipify::standard::memory_order_seq_cst, hipify::thread_scope_device);
  hipify::standard::atomic_ref<int> total(out[1]);
  int seen = total.load(hipify::standard::memory_order_acquire);
  while (!total.compare_exchange_weak(seen, seen + 2)) {
  }
  if (!started.test_and_set()) out[2] += 1;
}

int on_the_host() {
  static int values[4];
  hipify::standard::atomic<int*> cursor(values);
  hipify::atomic<float> level(1.5f);
  level.fetch_add(1);
  return int((cursor += 2) - values + level);
}

int main() {
  int* data;
  hipMalloc(&data, 3 * sizeof(int));
  hipMemset(data, 0, 3 * sizeof(int));
  queue<<<1, 64>>>(data);
  int result[3];
  hipMemcpy(result, data, sizeof result, hipMemcpyDeviceToHost);
  for (int value : result) printf("%d\n", value);
  printf("%d\n", on_the_host());
}
