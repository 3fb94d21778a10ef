#include <cuda.h>

void upload(CUcontext* context, CUdeviceptr to, CUdeviceptr from, const float* fixed, float* scratch) {
  cuCtxCreate(context, nullptr, 0, 0);
  CUctxCreateParams none = {};
  cuCtxCreate(context, &none, 0, 0);
  cuMemcpyHtoD(to, fixed, 16);
  cuMemcpyHtoD(to, scratch, 16);
  cuMemcpy(to, from, 16);
}
