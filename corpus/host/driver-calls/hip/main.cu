#include "hipify_support/runtime_calls.h"
#include <cstdio>
#include <hip/hip_runtime.h>

void upload(hipCtx_t* context, hipDeviceptr_t to, hipDeviceptr_t from, const float* fixed, float* scratch) {
  hipify::hipCtxCreate(context, nullptr, 0, 0);
  hipify::ctxCreateParams none = {};
  hipify::hipCtxCreate(context, &none, 0, 0);
  hipify::hipMemcpyHtoD(to, fixed, 16);
  hipMemcpyHtoD(to, scratch, 16);
  hipify::memcpyAnywhere(to, from, 16);
}

int main() {
  hipCtx_t context;
  hipDeviceptr_t to, from;
  float fixed[4] = {1, 2, 3, 4}, scratch[4] = {5, 6, 7, 8}, other[4] = {9, 10, 11, 12}, back[4];
  hipInit(0);
  hipify::hipCtxCreate(&context, nullptr, 0, 0);
  hipMalloc(&to, 16);
  hipMalloc(&from, 16);
  hipMemcpyHtoD(from, other, 16);
  upload(&context, to, from, fixed, scratch);
  hipMemcpyDtoH(back, to, 16);
  printf("%g %g\n", back[0], back[3]);
  const float* constant = fixed;
  hipify::hipMemcpyHtoD(to, constant, 8);
  hipMemcpyDtoH(back, to, 16);
  printf("%g %g\n", back[1], back[2]);
}
