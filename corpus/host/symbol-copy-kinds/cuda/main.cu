#include <cstdio>

__device__ int limit;

int read_limit(cudaMemcpyKind kind) {
  int value = -1;
  cudaMemcpyFromSymbol(&value, limit, sizeof value, 0, kind);
  return value;
}

int main() {
  int first = 5, second = 8, *device;
  cudaMalloc(&device, sizeof second);
  cudaMemcpy(device, &second, sizeof second, cudaMemcpyHostToDevice);

  cudaMemcpyToSymbol(limit, &first, sizeof first, 0, cudaMemcpyDefault);
  printf("%d\n", read_limit(cudaMemcpyDefault));
  cudaMemcpyToSymbolAsync(limit, device, sizeof second, 0, cudaMemcpyDefault, 0);
  printf("%d\n", read_limit(cudaMemcpyDeviceToHost));
  cudaMemcpyToSymbol(limit, &first, sizeof first, 0, cudaMemcpyHostToDevice);
  printf("%d\n", read_limit(cudaMemcpyDefault));
}
