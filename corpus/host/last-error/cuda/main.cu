#include <cassert>

__global__ void fill(int* out) { out[threadIdx.x] = 1; }

int main() {
  int* out;
  cudaMalloc(&out, 4096 * sizeof *out);
  fill<<<1, 4096>>>(out);
  assert(cudaDeviceSynchronize() == cudaSuccess);
  assert(cudaPeekAtLastError() != cudaSuccess);
  assert(cudaGetLastError() != cudaSuccess);
  assert(cudaGetLastError() == cudaSuccess);
}
