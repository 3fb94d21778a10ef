#include "hipify_support/preferred.h"
#include "hipify_support/simd.h"
#include "hipify_support/versions.h"
#include "hip/hip_runtime.h"
#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>

#if defined(HIPIFY_CUDA_ARCH) && HIPIFY_CUDA_ARCH < 610
__device__ int __dp4a(int a, int b, int c) { return a * b + c; }
#endif

#ifndef CUDA_HAS_BFLOAT_ARITHMETIC
namespace fallback {
__device__ inline __hip_bfloat16 HIPIFY_PREFERRED __hneg(__hip_bfloat16 x) { return __float2bfloat16(-__bfloat162float(x)); }
}
#endif

struct Lanes {
  unsigned bits;
};
__device__ inline Lanes __vadd4(Lanes a, Lanes b) { return {a.bits + b.bits}; }

__global__ void use(int* out, Lanes* lanes, __hip_bfloat16* values) {
  out[0] = hipify::dp4a(out[1], out[2], 0);
  lanes[0] = __vadd4(lanes[1], lanes[2]);
  values[0] = fallback::__hneg(values[1]);
}
