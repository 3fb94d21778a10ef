#pragma once
#include "hipify_support/fp8.h"
#include <hip/hip_fp8.h>

namespace solver {
namespace internal {
constexpr float scale = 0.5f;
}

__device__ inline hipify_fp8_e4m3 narrowed(float x) { return hipify_fp8_e4m3(x * internal::scale); }
}  // namespace solver
