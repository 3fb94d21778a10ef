// ROCm wants a direction for a copy to or from a device variable, and then goes by the pointers anyway.
#ifndef HIPIFY_SYMBOL_COPIES_H
#define HIPIFY_SYMBOL_COPIES_H
#include "platform.h"
#if defined(__HIPCC__) || defined(__HIP_PLATFORM_AMD__)

#include <hip/hip_runtime_api.h>

static inline hipMemcpyKind hipify_to_symbol(hipMemcpyKind kind) {
  return kind == hipMemcpyDefault ? hipMemcpyHostToDevice : kind;
}

static inline hipMemcpyKind hipify_from_symbol(hipMemcpyKind kind) {
  return kind == hipMemcpyDefault ? hipMemcpyDeviceToHost : kind;
}

#endif
#endif
