#include <hip/hip_runtime.h>

hipError_t run(const char* path, hipStream_t stream, void** arguments) {
  hipModule_t module;
  hipFunction_t function;
  hipError_t status = hipModuleLoad(&module, path);
  if (status != hipSuccess) return status;
  status = hipModuleGetFunction(&function, module, "step");
  if (status != hipSuccess) return status;
  return hipModuleLaunchKernel(function, 1, 1, 1, 64, 1, 1, 0, stream, arguments, nullptr);
}
