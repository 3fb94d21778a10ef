// The primitives of cuda_pipeline.h. AMD's GPUs have no asynchronous copy to shared memory.
#ifndef HIPIFY_PIPELINE_H
#define HIPIFY_PIPELINE_H

#include "scalar.h"

#ifdef __HIPCC__
namespace hipify {

// The copy is done on return, so there is nothing to commit or wait for.
HIPIFY_SCALAR void pipeline_memcpy_async(void* to, const void* from, size_t bytes, size_t zeros = 0) {
  to = __builtin_assume_aligned(to, 4);
  if (zeros == 0) {
    __builtin_memcpy(to, __builtin_assume_aligned(from, 4), bytes);
    return;
  }
  for (size_t i = 0; i < bytes; ++i) static_cast<char*>(to)[i] = i + zeros < bytes ? static_cast<const char*>(from)[i] : 0;
}

HIPIFY_SCALAR void pipeline_commit() {}
HIPIFY_SCALAR void pipeline_wait_prior(size_t) {}

}  // namespace hipify
#endif
#endif
