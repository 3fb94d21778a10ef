#include <cuda_runtime.h>
#include "api.h"

void settle(cudaStream_t stream) {
  cudaStreamSynchronize(stream);
  cudaDeviceSynchronize();
}
