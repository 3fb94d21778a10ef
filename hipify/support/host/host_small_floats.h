// bfloat16 and fp8 for a host compiler, which cannot read ROCm's headers for them: the types, laid out as ROCm's
// are, and their conversions. Arithmetic goes through float.
#ifndef HIPIFY_HOST_SMALL_FLOATS_H
#define HIPIFY_HOST_SMALL_FLOATS_H
#include "platform.h"
#if defined(__cplusplus) && !defined(__HIPCC__) && defined(__HIP_PLATFORM_AMD__) && !defined(HIP_INCLUDE_HIP_HIP_BF16_H)
#define HIP_INCLUDE_HIP_HIP_BF16_H
#define HIP_INCLUDE_HIP_HIP_FP8_H

extern "C++" {
#include <hip/hip_fp16.h>
#include <hip/hip_vector_types.h>

#include <cmath>

namespace hipify {

// A sign, an exponent and a fraction. `largest` is the bits of the largest finite value.
template <int exponent_bits, int fraction_bits, unsigned largest>
struct small_float {
  static constexpr unsigned sign = 1u << (exponent_bits + fraction_bits);
  static constexpr int lowest = 2 - (1 << (exponent_bits - 1));
  static constexpr bool has_infinity = largest + 2 != sign;

  // Rounds to the nearest, and a tie to even.
  static unsigned encode(double value, bool saturates) {
    if (std::isnan(value)) return sign - 1;
    const double size = std::fmin(std::fabs(value), 1e300);
    const int exponent = size < std::ldexp(1.0, lowest) ? lowest : std::ilogb(size);
    const unsigned bits = (unsigned(exponent - lowest) << fraction_bits) +
                          unsigned(std::nearbyint(std::ldexp(size, fraction_bits - exponent)));
    return (std::signbit(value) ? sign : 0) | (bits <= largest ? bits : largest + !saturates);
  }

  static float decode(unsigned bits) {
    const unsigned size = bits & (sign - 1), steps = size >> fraction_bits ? (size >> fraction_bits) - 1 : 0;
    const float value = size <= largest ? std::ldexp(float(size - (steps << fraction_bits)), lowest + int(steps) - fraction_bits)
                        : has_infinity && size == largest + 1 ? HUGE_VALF
                                                              : NAN;
    return bits & sign ? -value : value;
  }
};

using bf16_format = small_float<8, 7, 0x7f7f>;
using e4m3_format = small_float<4, 3, 0x7e>;
using e5m2_format = small_float<5, 2, 0x7b>;

}  // namespace hipify

struct __hip_bfloat16_raw {
  unsigned short x;
};
struct alignas(4) __hip_bfloat162_raw {
  unsigned short x, y;
};

struct __hip_bfloat16 {
  unsigned short __x;
  __hip_bfloat16() = default;
  __hip_bfloat16(double value) : __x(static_cast<unsigned short>(hipify::bf16_format::encode(value, false))) {}
  constexpr __hip_bfloat16(__hip_bfloat16_raw raw) : __x(raw.x) {}
  operator float() const { return hipify::bf16_format::decode(__x); }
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

#define HIPIFY_FP8(kind)                                                                                              \
  struct __hip_fp8_##kind {                                                                                           \
    __hip_fp8_storage_t __x;                                                                                          \
    __hip_fp8_##kind() = default;                                                                                     \
    explicit __hip_fp8_##kind(double value) : __x(__hip_fp8_storage_t(hipify::kind##_format::encode(value, true))) {} \
    operator float() const { return hipify::kind##_format::decode(__x); }                                             \
  };                                                                                                                  \
  struct __hip_fp8x2_##kind {                                                                                         \
    __hip_fp8x2_storage_t __x;                                                                                        \
  };                                                                                                                  \
  struct __hip_fp8x4_##kind {                                                                                         \
    __hip_fp8x4_storage_t __x;                                                                                        \
  };
HIPIFY_FP8(e4m3)
HIPIFY_FP8(e5m2)
#undef HIPIFY_FP8

inline __hip_fp8_storage_t __hip_cvt_float_to_fp8(float value, __hip_saturation_t saturation, __hip_fp8_interpretation_t kind) {
  const auto encode = kind == __HIP_E4M3 ? hipify::e4m3_format::encode : hipify::e5m2_format::encode;
  return __hip_fp8_storage_t(encode(value, saturation == __HIP_SATFINITE));
}
}

#endif
#endif
