// PTX's video instructions whose operands are whole registers of one signedness, and its dot products.
#ifndef HIPIFY_PTX_VIDEO_H
#define HIPIFY_PTX_VIDEO_H

#include "ptx.h"
#include "simd.h"

#ifdef __HIPCC__
namespace hipify {
namespace ptx {

// The second operation, which takes in the last source, and what a shift does past 31.
constexpr Modifiers dot_add = first_own_modifier, dot_min = dot_add << 1, dot_max = dot_add << 2;
constexpr Modifiers dot_clamp = dot_add << 3, dot_wrap = 0;

namespace video {

enum Operation { add, subtract, difference, minimum, maximum, shift_left, shift_right };

HIPIFY_SCALAR int64_t apply(Operation operation, Modifiers m, int64_t a, int64_t b) {
  const uint32_t by = m & dot_clamp ? scalar::lesser(uint32_t(b), 32u) : b & 31;
  switch (operation) {
    case add: return a + b;
    case subtract: return a - b;
    case difference: return a < b ? b - a : a - b;
    case minimum: return scalar::lesser(a, b);
    case maximum: return scalar::greater(a, b);
    case shift_left: return int64_t(uint64_t(a) << by);
    default: return a >> by;
  }
}

template <Operation Which, class T>
HIPIFY_SCALAR int64_t whole(Modifiers m, T a, T b, T c = 0) {
  int64_t result = apply(Which, m, a, b);
  if (m & dot_sat) result = scalar::saturated<T>(result);
  // NVIDIA's GPUs let a sum or a difference wrap around before the second operation.
  if (Which == add || Which == subtract) result = T(result);
  if (m & dot_add) return uint32_t(result) + uint32_t(c);
  return m & (dot_min | dot_max) ? apply(m & dot_min ? minimum : maximum, m, result, c) : result;
}

template <Operation Which, class Lane>
HIPIFY_SCALAR uint32_t lanes(Modifiers m, uint32_t a, uint32_t b, uint32_t c) {
  uint32_t merged = 0;
  for (unsigned i = 0; i < 4 / sizeof(Lane); ++i) {
    const int64_t result = apply(Which, m, scalar::lane_of<Lane>(a, i), scalar::lane_of<Lane>(b, i));
    merged |= scalar::in_lane(m & dot_sat ? scalar::saturated<Lane>(result) : Lane(result), i);
    c += uint32_t(result);
  }
  return m & dot_add ? c : merged;
}

template <class A, class B, int Shift>
HIPIFY_SCALAR uint32_t dot(Modifiers, uint32_t a, uint32_t b, uint32_t c) {
  return scalar::dot_product<A, B>(a, b >> Shift, c);
}

}  // namespace video

#define HIPIFY_PTX_VIDEO(name, operation)                                          \
  HIPIFY_PTX_DEFINE(name##_u32_u32_u32, video::whole<video::operation, uint32_t>)  \
  HIPIFY_PTX_DEFINE(name##_s32_s32_s32, video::whole<video::operation, int32_t>)   \
  HIPIFY_PTX_DEFINE(name##2_u32_u32_u32, video::lanes<video::operation, uint16_t>) \
  HIPIFY_PTX_DEFINE(name##2_s32_s32_s32, video::lanes<video::operation, int16_t>)  \
  HIPIFY_PTX_DEFINE(name##4_u32_u32_u32, video::lanes<video::operation, uint8_t>)  \
  HIPIFY_PTX_DEFINE(name##4_s32_s32_s32, video::lanes<video::operation, int8_t>)

HIPIFY_PTX_VIDEO(vadd, add)
HIPIFY_PTX_VIDEO(vsub, subtract)
HIPIFY_PTX_VIDEO(vabsdiff, difference)
HIPIFY_PTX_VIDEO(vmin, minimum)
HIPIFY_PTX_VIDEO(vmax, maximum)
HIPIFY_PTX_DEFINE(vshl_u32_u32_u32, video::whole<video::shift_left, uint32_t>)
HIPIFY_PTX_DEFINE(vshr_u32_u32_u32, video::whole<video::shift_right, uint32_t>)

#define HIPIFY_PTX_DOT(types, A, B)                                  \
  HIPIFY_PTX_DEFINE(dp4a_##types, video::dot<A##8_t, B##8_t, 0>)     \
  HIPIFY_PTX_DEFINE(dp2a_lo_##types, video::dot<A##16_t, B##8_t, 0>) \
  HIPIFY_PTX_DEFINE(dp2a_hi_##types, video::dot<A##16_t, B##8_t, 16>)

HIPIFY_PTX_DOT(u32_u32, uint, uint)
HIPIFY_PTX_DOT(u32_s32, uint, int)
HIPIFY_PTX_DOT(s32_u32, int, uint)
HIPIFY_PTX_DOT(s32_s32, int, int)

}  // namespace ptx
}  // namespace hipify
#endif
#endif
