// CUDA's intrinsics on the bytes or halfwords of one word: SIMD video, dot products and DPX.
#ifndef HIPIFY_SIMD_H
#define HIPIFY_SIMD_H

#include "scalar.h"

#ifdef HIPIFY_HAS_SCALAR
#include <hip/hip_vector_types.h>

namespace hipify {
namespace scalar {

template <class Lane>
HIPIFY_SCALAR Lane lane_of(uint32_t word, unsigned index) {
  return Lane(word >> (8 * sizeof(Lane) * index));
}

template <class Lane>
HIPIFY_SCALAR uint32_t in_lane(Lane value, unsigned index) {
  return uint32_t(Unsigned<sizeof(Lane)>(value)) << (8 * sizeof(Lane) * index);
}

template <class Lane, class Operation>
HIPIFY_SCALAR uint32_t each_lane(Operation operation, uint32_t a, uint32_t b = 0, uint32_t c = 0) {
  uint32_t result = 0;
  for (unsigned i = 0; i < 4 / sizeof(Lane); ++i)
    result |= in_lane(Lane(operation(lane_of<Lane>(a, i), lane_of<Lane>(b, i), lane_of<Lane>(c, i))), i);
  return result;
}

template <class Lane>
HIPIFY_SCALAR uint32_t sum_of_differences(uint32_t a, uint32_t b) {
  uint32_t sum = 0;
  for (unsigned i = 0; i < 4 / sizeof(Lane); ++i) sum += __builtin_abs(lane_of<Lane>(a, i) - lane_of<Lane>(b, i));
  return sum;
}

template <class A, class B>
HIPIFY_SCALAR uint32_t dot_product(uint32_t a, uint32_t b, uint32_t sum) {
  for (unsigned i = 0; i < 4 / sizeof(A); ++i) sum += lane_of<A>(a, i) * lane_of<B>(b, i);
  return sum;
}

}  // namespace scalar

// In a result, x, y and z are one lane of the first, second and third argument.
#define HIPIFY_PER_LANE(Type, result, ...) \
  typedef Type Lane;                       \
  return scalar::each_lane<Lane>([](Lane x, Lane y, Lane z) { return (void)y, (void)z, (result); }, __VA_ARGS__)
#define HIPIFY_SIMD_1(name, Type, result) \
  HIPIFY_SCALAR unsigned name(unsigned a) { HIPIFY_PER_LANE(Type, result, a); }
#define HIPIFY_SIMD_2(name, Type, result) \
  HIPIFY_SCALAR unsigned name(unsigned a, unsigned b) { HIPIFY_PER_LANE(Type, result, a, b); }

#define HIPIFY_SIMD_TEST(relation, Type, op)           \
  HIPIFY_SIMD_2(vcmp##relation, Type, x op y ? -1 : 0) \
  HIPIFY_SIMD_2(vset##relation, Type, x op y)

#define HIPIFY_VIDEO_BY_SIGN(suffix, saturating, Type)                  \
  HIPIFY_SIMD_2(vabsdiff##suffix, Type, __builtin_abs(x - y))           \
  HIPIFY_SIMD_2(vadd##saturating, Type, scalar::saturated<Lane>(x + y)) \
  HIPIFY_SIMD_2(vsub##saturating, Type, scalar::saturated<Lane>(x - y)) \
  HIPIFY_SIMD_2(vavg##suffix, Type, (x + y + (x + y >= 0)) >> 1)        \
  HIPIFY_SIMD_2(vmax##suffix, Type, scalar::greater(x, y))              \
  HIPIFY_SIMD_2(vmin##suffix, Type, scalar::lesser(x, y))               \
  HIPIFY_SIMD_TEST(ge##suffix, Type, >=)                                \
  HIPIFY_SIMD_TEST(gt##suffix, Type, >)                                 \
  HIPIFY_SIMD_TEST(le##suffix, Type, <=)                                \
  HIPIFY_SIMD_TEST(lt##suffix, Type, <)                                 \
  HIPIFY_SCALAR unsigned vsad##suffix(unsigned a, unsigned b) { return scalar::sum_of_differences<Type>(a, b); }

#define HIPIFY_VIDEO(n, Signed, Unsigned)                                     \
  HIPIFY_VIDEO_BY_SIGN(s##n, ss##n, Signed)                                   \
  HIPIFY_VIDEO_BY_SIGN(u##n, us##n, Unsigned)                                 \
  HIPIFY_SIMD_1(vabs##n, Signed, __builtin_abs(x))                            \
  HIPIFY_SIMD_1(vabsss##n, Signed, scalar::saturated<Lane>(__builtin_abs(x))) \
  HIPIFY_SIMD_1(vneg##n, Signed, -x)                                          \
  HIPIFY_SIMD_1(vnegss##n, Signed, scalar::saturated<Lane>(-x))               \
  HIPIFY_SIMD_2(vadd##n, Unsigned, x + y)                                     \
  HIPIFY_SIMD_2(vsub##n, Unsigned, x - y)                                     \
  HIPIFY_SIMD_2(vhaddu##n, Unsigned, (x + y) >> 1)                            \
  HIPIFY_SIMD_TEST(eq##n, Unsigned, ==)                                       \
  HIPIFY_SIMD_TEST(ne##n, Unsigned, !=)

HIPIFY_VIDEO(2, int16_t, uint16_t)
HIPIFY_VIDEO(4, int8_t, uint8_t)

// `low` is the least result: zero for the ReLU forms.
#define HIPIFY_DPX_OF_THREE(which, choose, suffix, Word, Type, low)                               \
  HIPIFY_SCALAR Word vi##which##3_##suffix(Word a, Word b, Word c) {                              \
    HIPIFY_PER_LANE(Type, scalar::greater<Lane>(choose(choose(x, y), z), low), a, b, c);          \
  }                                                                                               \
  HIPIFY_SCALAR Word viadd##which##_##suffix(Word a, Word b, Word c) {                            \
    HIPIFY_PER_LANE(Type, scalar::greater<Lane>(choose(Lane(uint32_t(x) + y), z), low), a, b, c); \
  }

#define HIPIFY_DPX_RELU(which, choose, suffix, Word, Type)         \
  HIPIFY_DPX_OF_THREE(which, choose, suffix##_relu, Word, Type, 0) \
  HIPIFY_SCALAR Word vi##which##_##suffix##_relu(Word a, Word b) { return vi##which##3_##suffix##_relu(a, b, b); }

#define HIPIFY_DPX_WORD(which, op, suffix, Word)                            \
  HIPIFY_SCALAR Word vib##which##_##suffix(Word a, Word b, bool* chose_a) { \
    return (*chose_a = a op b) ? a : b;                                     \
  }

#define HIPIFY_DPX_HALFWORDS(which, op, suffix, Type)                                                     \
  HIPIFY_SCALAR unsigned vib##which##_##suffix(unsigned a, unsigned b, bool* high_of_a, bool* low_of_a) { \
    *high_of_a = Type(a >> 16) op Type(b >> 16);                                                          \
    *low_of_a = Type(a) op Type(b);                                                                       \
    return vi##which##3_##suffix(a, b, b);                                                                \
  }

#define HIPIFY_DPX(which, choose, op)                                     \
  HIPIFY_DPX_OF_THREE(which, choose, s32, int, int32_t, INT32_MIN)        \
  HIPIFY_DPX_OF_THREE(which, choose, u32, unsigned, uint32_t, 0)          \
  HIPIFY_DPX_OF_THREE(which, choose, s16x2, unsigned, int16_t, INT16_MIN) \
  HIPIFY_DPX_OF_THREE(which, choose, u16x2, unsigned, uint16_t, 0)        \
  HIPIFY_DPX_RELU(which, choose, s32, int, int32_t)                       \
  HIPIFY_DPX_RELU(which, choose, s16x2, unsigned, int16_t)                \
  HIPIFY_DPX_WORD(which, op, s32, int)                                    \
  HIPIFY_DPX_WORD(which, op, u32, unsigned)                               \
  HIPIFY_DPX_HALFWORDS(which, op, s16x2, int16_t)                         \
  HIPIFY_DPX_HALFWORDS(which, op, u16x2, uint16_t)

HIPIFY_DPX(max, scalar::greater, >=)
HIPIFY_DPX(min, scalar::lesser, <=)

#define HIPIFY_DOT(name, Word, A, B, VectorA, VectorB, shift)                                             \
  HIPIFY_SCALAR Word name(Word a, Word b, Word c) { return scalar::dot_product<A, B>(a, b >> shift, c); } \
  HIPIFY_SCALAR Word name(VectorA a, VectorB b, Word c) {                                                 \
    return name(scalar::bit_cast<Word>(a), scalar::bit_cast<Word>(b), c);                                 \
  }

HIPIFY_DOT(dp4a, int, int8_t, int8_t, char4, char4, 0)
HIPIFY_DOT(dp4a, unsigned, uint8_t, uint8_t, uchar4, uchar4, 0)
HIPIFY_DOT(dp2a_lo, int, int16_t, int8_t, short2, char4, 0)
HIPIFY_DOT(dp2a_lo, unsigned, uint16_t, uint8_t, ushort2, uchar4, 0)
HIPIFY_DOT(dp2a_hi, int, int16_t, int8_t, short2, char4, 16)
HIPIFY_DOT(dp2a_hi, unsigned, uint16_t, uint8_t, ushort2, uchar4, 16)

}  // namespace hipify
#endif
#endif
