// CUDA's warp intrinsics, with `hipify_` for the leading `__`. They are global and have CUDA's
// parameter types, so that a project's own overloads stand beside them as they did in CUDA.
// They are templates only so that a project's function with the same parameters wins.
#ifndef HIPIFY_WARP_INTRINSICS_H
#define HIPIFY_WARP_INTRINSICS_H

#include "warp.h"

#ifdef __HIPCC__
extern "C++" {

struct __half;
struct __half2;
struct __hip_bfloat16;
struct __hip_bfloat162;

namespace hipify {
namespace lanes {

template <class T> struct IfHalf {};
template <> struct IfHalf<__half> { typedef __half type; };
template <> struct IfHalf<__half2> { typedef __half2 type; };
template <> struct IfHalf<__hip_bfloat16> { typedef __hip_bfloat16 type; };
template <> struct IfHalf<__hip_bfloat162> { typedef __hip_bfloat162 type; };

}  // namespace lanes
}  // namespace hipify

#define HIPIFY_INTRINSIC template <class = void> HIPIFY_WARP_INLINE

// The mask is `unsigned`, as in CUDA and in a project's overloads. A wavefront's ballot is cut to that, which
// does no harm: a shuffle's mask only says who takes part.
// Each comes with its form from before CUDA 9, which has no mask.
#define HIPIFY_SHUFFLE(head, name, T, Operand)                                                      \
  head hipify_##name##_sync(unsigned mask, HIPIFY_MAYBE_UNSET T value, Operand operand,             \
                            int width = hipify::warp_size) {                                        \
    return hipify::name##_sync(mask, value, operand, width);                                        \
  }                                                                                                 \
  head hipify_##name(HIPIFY_MAYBE_UNSET T value, Operand operand, int width = hipify::warp_size) {  \
    return hipify::name##_sync(hipify::lanes::all, value, operand, width);                          \
  }
#define HIPIFY_SHUFFLES(head, T)               \
  HIPIFY_SHUFFLE(head, shfl, T, int)           \
  HIPIFY_SHUFFLE(head, shfl_up, T, unsigned)   \
  HIPIFY_SHUFFLE(head, shfl_down, T, unsigned) \
  HIPIFY_SHUFFLE(head, shfl_xor, T, int)
#define HIPIFY_SHUFFLES_AND_MATCHES(T)                                                                     \
  HIPIFY_SHUFFLES(HIPIFY_INTRINSIC T, T)                                                                   \
  HIPIFY_INTRINSIC hipify::LaneMask hipify_match_any_sync(hipify::Members mask, T value) {                 \
    return hipify::match_any_sync(mask, value);                                                            \
  }                                                                                                        \
  HIPIFY_INTRINSIC hipify::LaneMask hipify_match_all_sync(hipify::Members mask, T value, int* all_match) { \
    return hipify::match_all_sync(mask, value, all_match);                                                 \
  }
#define HIPIFY_MASKED(Result, name, T) \
  HIPIFY_INTRINSIC Result hipify_##name(hipify::Members mask, T value) { return hipify::name(mask, value); }

HIPIFY_SHUFFLES_AND_MATCHES(int)
HIPIFY_SHUFFLES_AND_MATCHES(unsigned)
HIPIFY_SHUFFLES_AND_MATCHES(long)
HIPIFY_SHUFFLES_AND_MATCHES(unsigned long)
HIPIFY_SHUFFLES_AND_MATCHES(long long)
HIPIFY_SHUFFLES_AND_MATCHES(unsigned long long)
HIPIFY_SHUFFLES_AND_MATCHES(float)
HIPIFY_SHUFFLES_AND_MATCHES(double)
HIPIFY_SHUFFLES(template <class Half> HIPIFY_WARP_INLINE typename hipify::lanes::IfHalf<Half>::type, Half)

HIPIFY_MASKED(hipify::LaneMask, ballot_sync, int)
HIPIFY_MASKED(int, any_sync, int)
HIPIFY_MASKED(int, all_sync, int)
HIPIFY_MASKED(int, uni_sync, int)
HIPIFY_MASKED(int, reduce_add_sync, int)
HIPIFY_MASKED(int, reduce_min_sync, int)
HIPIFY_MASKED(int, reduce_max_sync, int)
HIPIFY_MASKED(unsigned, reduce_add_sync, unsigned)
HIPIFY_MASKED(unsigned, reduce_min_sync, unsigned)
HIPIFY_MASKED(unsigned, reduce_max_sync, unsigned)
HIPIFY_MASKED(unsigned, reduce_and_sync, unsigned)
HIPIFY_MASKED(unsigned, reduce_or_sync, unsigned)
HIPIFY_MASKED(unsigned, reduce_xor_sync, unsigned)

HIPIFY_INTRINSIC hipify::LaneMask hipify_ballot(int vote) { return hipify::ballot_sync(hipify::lanes::all, vote); }
HIPIFY_INTRINSIC int hipify_any(int vote) { return hipify::any_sync(hipify::lanes::all, vote); }
HIPIFY_INTRINSIC int hipify_all(int vote) { return hipify::all_sync(hipify::lanes::all, vote); }
HIPIFY_INTRINSIC hipify::LaneMask hipify_activemask() { return hipify::activemask(); }
HIPIFY_INTRINSIC void hipify_syncwarp(hipify::Members mask = hipify::lanes::all) { hipify::syncwarp(mask); }

#ifdef HIPIFY_NATIVE_WARP
// Finding a ballot's leader. With HIP's two 32-bit overloads alone the call is ambiguous.
HIPIFY_INTRINSIC int __ffs(hipify::LaneMask mask) { return __builtin_ffsll(mask); }
#endif

#undef HIPIFY_INTRINSIC
#undef HIPIFY_SHUFFLE
#undef HIPIFY_SHUFFLES
#undef HIPIFY_SHUFFLES_AND_MATCHES
#undef HIPIFY_MASKED
}
#endif

#endif
