#include <cstdio>

__device__ unsigned flat(uint3 index, dim3 size) { return index.x + index.y * size.x; }

__global__ void number(unsigned* out) {
  uint3 thread = threadIdx;
  const uint3 size = blockDim;
  dim3 block = blockIdx;
  out[flat(threadIdx, blockDim)] = thread.y * size.x + block.x + threadIdx.x;
}

int main() {
  unsigned* out;
  cudaMallocManaged(&out, 4 * sizeof *out);
  dim3 blockDim(2, 2);
  number<<<1, blockDim>>>(out);
  cudaDeviceSynchronize();
  printf("%u %u\n", out[1], out[3]);
}
