#include <cuda.h>

CUresult run(const char* path, CUstream stream, void** arguments) {
  CUmodule module;
  CUfunction function;
  CUresult status = cuModuleLoad(&module, path);
  if (status != CUDA_SUCCESS) return status;
  status = cuModuleGetFunction(&function, module, "step");
  if (status != CUDA_SUCCESS) return status;
  return cuLaunchKernel(function, 1, 1, 1, 64, 1, 1, 0, stream, arguments, nullptr);
}
