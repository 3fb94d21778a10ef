#include <cstdio>

#define FULL_MASK 0xffffffffu

__global__ void block_sum(int* out) {
  __shared__ int partial[4];
  int v = threadIdx.x;
  for (int d = warpSize / 2; d > 0; d /= 2) v += __shfl_down_sync(FULL_MASK, v, d);
  if ((threadIdx.x & 31) == 0) partial[threadIdx.x >> 5] = v;
  __syncthreads();
  v = partial[threadIdx.x % 4];
  __syncwarp();
  for (int d = 2; d > 0; d /= 2) v += __shfl_xor_sync(FULL_MASK, v, d, 4);
  out[threadIdx.x] = v + __shfl_up_sync(FULL_MASK, int(threadIdx.x), 1);
}

int main() {
  int host[128], *device;
  cudaMalloc(&device, sizeof host);
  block_sum<<<1, 128>>>(device);
  cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
  for (int i = 0; i < 128; i += 16) printf("%d ", host[i]);
  printf("\n");
}
