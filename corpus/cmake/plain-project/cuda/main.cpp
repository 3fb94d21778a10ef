#include <cuda_runtime.h>

void count(int* x);

int main() {
  count(nullptr);
  return cudaDeviceSynchronize();
}
