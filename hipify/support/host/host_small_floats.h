// bfloat16 and fp8's constants for a host compiler, which cannot read ROCm's headers for them. The types are laid
// out as ROCm's are, and their arithmetic goes through float.
#ifndef HIPIFY_HOST_SMALL_FLOATS_H
#define HIPIFY_HOST_SMALL_FLOATS_H
#include "platform.h"
#if defined(__cplusplus) && !defined(__HIPCC__) && defined(__HIP_PLATFORM_AMD__) && !defined(HIP_INCLUDE_HIP_HIP_BF16_H)
#define HIP_INCLUDE_HIP_HIP_BF16_H
#define HIP_INCLUDE_HIP_HIP_FP8_H

extern "C++" {
#include <hip/hip_fp16.h>
#include <hip/hip_vector_types.h>

#include "half_format.h"

struct __hip_bfloat16_raw {
  unsigned short x;
};
struct alignas(4) __hip_bfloat162_raw {
  unsigned short x, y;
};

struct __hip_bfloat16 {
  unsigned short __x;
  __hip_bfloat16() = default;
  __hip_bfloat16(double value) : __x(hipify::scalar::Bfloat16::from(value, hipify::scalar::Rounding::rn)) {}
  constexpr __hip_bfloat16(__hip_bfloat16_raw raw) : __x(raw.x) {}
  operator float() const { return hipify::scalar::Bfloat16::value(__x); }
  operator __hip_bfloat16_raw() const { return {__x}; }
};

// Each result is rounded, as CUDA's is.
#define HIPIFY_ROUNDED(op)                                                                                    \
  inline __hip_bfloat16 operator op(__hip_bfloat16 a, __hip_bfloat16 b) { return float(a) op float(b); }      \
  inline __hip_bfloat16& operator op##=(__hip_bfloat16& a, __hip_bfloat16 b) { return a = a op b; }
HIPIFY_ROUNDED(+)
HIPIFY_ROUNDED(-)
HIPIFY_ROUNDED(*)
HIPIFY_ROUNDED(/)
#undef HIPIFY_ROUNDED

struct alignas(4) __hip_bfloat162 {
  __hip_bfloat16 x, y;
};

inline __hip_bfloat16 __float2bfloat16(float value) { return value; }
inline float __bfloat162float(__hip_bfloat16 value) { return value; }
inline __hip_bfloat162 __float22bfloat162_rn(float2 pair) { return {pair.x, pair.y}; }
inline float2 __bfloat1622float2(__hip_bfloat162 pair) { return make_float2(pair.x, pair.y); }

typedef unsigned char __hip_fp8_storage_t;
typedef unsigned short __hip_fp8x2_storage_t;
typedef unsigned __hip_fp8x4_storage_t;
enum __hip_fp8_interpretation_t { __HIP_E4M3, __HIP_E5M2 };
enum __hip_saturation_t { __HIP_NOSAT, __HIP_SATFINITE };
}

#endif
#endif
