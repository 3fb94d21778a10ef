#include <cuda_runtime.h>

int cores(void) {
  struct cudaDeviceProp properties;
  enum cudaError status = cudaGetDeviceProperties(&properties, 0);
  return status == cudaSuccess ? properties.multiProcessorCount : 0;
}
