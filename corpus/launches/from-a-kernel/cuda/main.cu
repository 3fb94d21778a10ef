#include <cuda_runtime.h>

__global__ void child() {}

__global__ void parent() {
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  if (threadIdx.x == 0) {
    child<<<1, 1, 0, stream>>>();
  }
}

void start() { parent<<<1, 1>>>(); }
