#include <cstdio>

__device__ unsigned scan_step(unsigned value, int step) {
  asm volatile("{ .reg .u32 r; .reg .pred p; shfl.sync.up.b32 r|p, %0, %1, 0, 0xffffffff; @p add.u32 %0, r, %0; }" : "+r"(value) : "r"(step));
  return value;
}

__global__ void scan(unsigned* out) {
  unsigned lane, below, thread;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  asm("mov.u32 %0, %%lanemask_lt;" : "=r"(below));
  asm("mov.u32 %0, %%tid.x;" : "=r"(thread));
  for (int step = 1; step < 32; step *= 2) lane = scan_step(lane, step);
  asm volatile("bar.sync 0;" ::: "memory");
  out[thread] = lane ^ below;
}

int main() {
  unsigned* data;
  cudaMalloc(&data, 64 * sizeof(unsigned));
  cudaMemset(data, 0, 64 * sizeof(unsigned));
  scan<<<1, 64>>>(data);
  unsigned result[64];
  cudaMemcpy(result, data, sizeof result, cudaMemcpyDeviceToHost);
  for (unsigned value : result) printf("%x\n", value);
}
