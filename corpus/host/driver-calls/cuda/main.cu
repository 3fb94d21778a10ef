#include <cstdio>
#include <cuda.h>

void upload(CUcontext* context, CUdeviceptr to, CUdeviceptr from, const float* fixed, float* scratch) {
  cuCtxCreate(context, nullptr, 0, 0);
  CUctxCreateParams none = {};
  cuCtxCreate(context, &none, 0, 0);
  cuMemcpyHtoD(to, fixed, 16);
  cuMemcpyHtoD(to, scratch, 16);
  cuMemcpy(to, from, 16);
}

int main() {
  CUcontext context;
  CUdeviceptr to, from;
  float fixed[4] = {1, 2, 3, 4}, scratch[4] = {5, 6, 7, 8}, other[4] = {9, 10, 11, 12}, back[4];
  cuInit(0);
  cuCtxCreate(&context, nullptr, 0, 0);
  cuMemAlloc(&to, 16);
  cuMemAlloc(&from, 16);
  cuMemcpyHtoD(from, other, 16);
  upload(&context, to, from, fixed, scratch);
  cuMemcpyDtoH(back, to, 16);
  printf("%g %g\n", back[0], back[3]);
  const float* constant = fixed;
  cuMemcpyHtoD(to, constant, 8);
  cuMemcpyDtoH(back, to, 16);
  printf("%g %g\n", back[1], back[2]);
}
