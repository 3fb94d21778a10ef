#include <cuda.h>
#include <cuda_runtime.h>

bool loads(const char* path) {
  CUmodule module;
  CUresult status = cuModuleLoad(&module, path);
  return status == CUDA_SUCCESS;
}

bool selects(int device) {
  cudaError_t status = cudaSetDevice(device);
  return status == cudaSuccess;
}
