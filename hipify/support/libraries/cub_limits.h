// hipCUB starts a search for the least or the greatest from std::numeric_limits, which gives 0 for these types.
#ifndef HIPIFY_CUB_LIMITS_H
#define HIPIFY_CUB_LIMITS_H

#include "small_limits.h"

#ifdef __HIPCC__
namespace std {
template <>
struct numeric_limits<__half> : hipify::standard::numeric_limits<__half> {};
template <>
struct numeric_limits<__hip_bfloat16> : hipify::standard::numeric_limits<__hip_bfloat16> {};
}  // namespace std
#endif

#endif
