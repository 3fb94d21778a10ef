// PTX's conversions of pairs of fp8 and fp4, in software.
#ifndef HIPIFY_PTX_SMALL_FLOATS_H
#define HIPIFY_PTX_SMALL_FLOATS_H

#include "fp4_types.h"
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

struct Fp4 {
  static constexpr unsigned width = 4;
  static HIPIFY_SCALAR unsigned encoded(float x) { return fp4::encoded(x); }
  static HIPIFY_SCALAR float value(uint8_t code) { return fp4::value(code); }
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
