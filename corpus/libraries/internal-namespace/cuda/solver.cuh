#pragma once
#include <cuda_fp8.h>

namespace solver {
namespace internal {
constexpr float scale = 0.5f;
}

__device__ inline __nv_fp8_e4m3 narrowed(float x) { return __nv_fp8_e4m3(x * internal::scale); }
}  // namespace solver
