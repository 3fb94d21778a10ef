#include <cstdio>

__global__ void fill(int* out) { out[threadIdx.x] = 1; }

int main() {
  int* out;
  cudaMalloc(&out, 4096 * sizeof *out);
  fill<<<1, 4096>>>(out);
  printf("synchronize %d\n", cudaDeviceSynchronize() == cudaSuccess);
  printf("peek %d\n", cudaPeekAtLastError() == cudaSuccess);
  printf("get %d\n", cudaGetLastError() == cudaSuccess);
  printf("get again %d\n", cudaGetLastError() == cudaSuccess);
}
