#include "hipify_support/runtime_calls.h"
#include <hip/hip_runtime.h>

void upload(hipCtx_t* context, hipDeviceptr_t to, hipDeviceptr_t from, const float* fixed, float* scratch) {
  hipify::hipCtxCreate(context, nullptr, 0, 0);
  hipify::ctxCreateParams none = {};
  hipify::hipCtxCreate(context, &none, 0, 0);
  hipify::hipMemcpyHtoD(to, fixed, 16);
  hipMemcpyHtoD(to, scratch, 16);
  hipify::memcpyAnywhere(to, from, 16);
}
