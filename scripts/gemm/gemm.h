// What the three programs share. C = A * B for matrices of 256 x 256, with A by rows, B by columns and C in floats.
// A block has 2 x 2 warps, each with a tile of TILE x TILE, and takes DEPTH of k at a time through shared memory.
// The file that includes this defines LANES, the width of its warps, and the kernel.
#include <cuda_fp16.h>
#include <cuda_runtime.h>

#include <cstdio>

constexpr int SIZE = 256, BLOCK = 2 * TILE, DEPTH = 32, STRIDE = DEPTH + 8, THREADS = 4 * LANES;

struct alignas(16) Staged {
  half a[BLOCK][STRIDE], b[BLOCK][STRIDE];
};

__device__ inline void stage(Staged& to, const half* a, const half* b, int k) {
  __syncthreads();
#pragma unroll
  for (int first = 0; first < BLOCK; first += THREADS / 4) {
    const int line = first + threadIdx.x / 4, column = threadIdx.x % 4 * 8;
    *(uint4*)&to.a[line][column] = *(const uint4*)&a[(blockIdx.y * BLOCK + line) * SIZE + k + column];
    *(uint4*)&to.b[line][column] = *(const uint4*)&b[(blockIdx.x * BLOCK + line) * SIZE + k + column];
  }
  __syncthreads();
}

__device__ inline int top() { return threadIdx.x / LANES / 2 * TILE; }
__device__ inline int left() { return threadIdx.x / LANES % 2 * TILE; }
__device__ inline float* corner(float* c) { return c + (blockIdx.y * BLOCK + top()) * SIZE + blockIdx.x * BLOCK + left(); }

__global__ void __launch_bounds__(THREADS) gemm(const half* a, const half* b, float* c);

int main() {
  half *a, *b;
  float* c;
  cudaMallocManaged(&a, SIZE * SIZE * sizeof *a);
  cudaMallocManaged(&b, SIZE * SIZE * sizeof *b);
  cudaMallocManaged(&c, SIZE * SIZE * sizeof *c);
  const auto of_a = [](int i) { return i * 7 % 11 - 5; };
  const auto of_b = [](int i) { return i % 251 * i % 13 - 6; };
  for (int i = 0; i < SIZE * SIZE; ++i) a[i] = __float2half(of_a(i)), b[i] = __float2half(of_b(i));
  gemm<<<dim3(SIZE / BLOCK, SIZE / BLOCK), THREADS>>>(a, b, c);
  cudaDeviceSynchronize();
  int wrong = 0;
  for (int i = 0; i < SIZE * SIZE; ++i) {
    int sum = 0;
    for (int k = 0; k < SIZE; ++k) sum += of_a(i / SIZE * SIZE + k) * of_b(i % SIZE * SIZE + k);
    wrong += c[i] != sum;
  }
  printf("%d sums are wrong\n", wrong);
  return wrong != 0;
}
