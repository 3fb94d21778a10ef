#include <hip/hip_runtime.h>

__global__ void child() {}

__global__ void parent() {
  hipStream_t stream;
  hipStreamCreateWithFlags(&stream, hipStreamNonBlocking);
  if (threadIdx.x == 0) {
    child<<<1, 1, 0, stream>>>();
  }
}

void start() { parent<<<1, 1>>>(); }
