#include <cstdio>
#include <cuda/atomic>
#include <cuda/std/atomic>

__device__ cuda::atomic<int, cuda::thread_scope_device> tickets{0};
__device__ cuda::std::atomic_flag started;

__global__ void queue(int* out) {
  cuda::atomic_ref<int, cuda::thread_scope_block> highest(out[0]);
  highest.fetch_max(tickets++, cuda::memory_order_relaxed);
  cuda::atomic_thread_fence(cuda::std::memory_order_seq_cst, cuda::thread_scope_device);
  cuda::std::atomic_ref<int> total(out[1]);
  int seen = total.load(cuda::std::memory_order_acquire);
  while (!total.compare_exchange_weak(seen, seen + 2)) {
  }
  if (!started.test_and_set()) out[2] += 1;
}

int on_the_host() {
  static int values[4];
  cuda::std::atomic<int*> cursor(values);
  cuda::atomic<float> level(1.5f);
  level.fetch_add(1);
  return int((cursor += 2) - values + level);
}

int main() {
  int* data;
  cudaMalloc(&data, 3 * sizeof(int));
  cudaMemset(data, 0, 3 * sizeof(int));
  queue<<<1, 64>>>(data);
  int result[3];
  cudaMemcpy(result, data, sizeof result, cudaMemcpyDeviceToHost);
  for (int value : result) printf("%d\n", value);
  printf("%d\n", on_the_host());
}
