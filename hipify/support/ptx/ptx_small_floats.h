// PTX's conversions of pairs of fp8 and fp4, in software.
#ifndef HIPIFY_PTX_SMALL_FLOATS_H
#define HIPIFY_PTX_SMALL_FLOATS_H

#include "fp8.h"
#include "ptx_convert.h"

#ifdef __HIPCC__
namespace hipify {
namespace ptx {
namespace small {

template <fp8::Form F>
struct Fp8 {
  static constexpr unsigned width = 8;
  static HIPIFY_SCALAR unsigned encoded(float x) { return fp8::encoded(x, __HIP_SATFINITE, F); }
  static HIPIFY_SCALAR float value(uint8_t code) { return fp8::value(code, F); }
};

// Its sizes are 0, 0.5, 1, 1.5, 2, 3, 4 and 6. A tie goes to the even code, and NaN to the largest.
struct Fp4 {
  static constexpr unsigned width = 4;
  static HIPIFY_SCALAR unsigned encoded(float x) {
    const float size = __builtin_fabsf(x);
    const unsigned code = (size > 0.25f) + (size >= 0.75f) + (size > 1.25f) + (size >= 1.75f) + (size > 2.5f) +
                          (size >= 3.5f) + (size > 5.0f);
    return x != x ? 7 : scalar::bits_of(x) >> 31 << 3 | code;
  }
  static HIPIFY_SCALAR float value(uint8_t code) {
    return __builtin_copysignf(0.5f * (0xc8643210 >> 4 * (code & 7) & 15), code & 8 ? -1 : 1);
  }
};

HIPIFY_SCALAR float rectified(Modifiers m, float x) { return m & dot_relu && x <= 0 ? 0 : x; }

template <class Small>
HIPIFY_SCALAR Register from_floats(Modifiers m, float high, float low) {
  return Small::encoded(rectified(m, high)) << Small::width | Small::encoded(rectified(m, low));
}

template <class Small>
HIPIFY_SCALAR Register from_halves(Modifiers m, uint32_t pair) {
  return from_floats<Small>(m, scalar::Half::value(pair >> 16), scalar::Half::value(uint16_t(pair)));
}

template <class Small>
HIPIFY_SCALAR Register to_halves(Modifiers m, uint16_t codes) {
  const auto half = [m](uint8_t code) { return scalar::Half::nearest(rectified(m, Small::value(code))); };
  return scalar::pair_of(half(codes), half(codes >> Small::width));
}

}  // namespace small

#define HIPIFY_PTX_SMALL(name, Small)                                      \
  HIPIFY_PTX_DEFINE(cvt_##name##_f32, small::from_floats<small::Small>)    \
  HIPIFY_PTX_DEFINE(cvt_##name##_f16x2, small::from_halves<small::Small>)  \
  HIPIFY_PTX_DEFINE(cvt_f16x2_##name, small::to_halves<small::Small>)

HIPIFY_PTX_SMALL(e4m3x2, Fp8<__HIP_E4M3>)
HIPIFY_PTX_SMALL(e5m2x2, Fp8<__HIP_E5M2>)
HIPIFY_PTX_SMALL(e2m1x2, Fp4)

}  // namespace ptx
}  // namespace hipify
#endif
#endif
