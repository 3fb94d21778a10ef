// Comparisons of half and bfloat16 that HIP lacks or answers differently, mostly for NaN.
#ifndef HIPIFY_HALF_COMPARE_H
#define HIPIFY_HALF_COMPARE_H

#include "half_format.h"

#ifdef HIPIFY_HAS_SCALAR
namespace hipify {

// In a test, x and y are one lane of the two arguments. `yes` stands for true in a lane of the result.
#define HIPIFY_LANE_TEST(Format, a, b, test, yes)              \
  [](uint32_t left, uint32_t right) -> uint32_t {              \
    uint32_t result = 0;                                       \
    for (int shift = 0; shift < 32; shift += 16) {             \
      const float x = Format::value(uint16_t(left >> shift));  \
      const float y = Format::value(uint16_t(right >> shift)); \
      if (test) result |= uint32_t(yes) << shift;              \
    }                                                          \
    return result;                                             \
  }(scalar::bits_of(a), scalar::bits_of(b))

#define HIPIFY_PAIR_TESTS(One, Two, Format, relation, test)                                               \
  HIPIFY_DEFERRED(Two, Format) unsigned h##relation##2_mask(scalar::Exactly<T> a, scalar::Exactly<T> b) { \
    return HIPIFY_LANE_TEST(Format, a, b, test, 0xffff);                                                  \
  }                                                                                                       \
  HIPIFY_DEFERRED(Two, Format) T h##relation##2(scalar::Exactly<T> a, scalar::Exactly<T> b) {             \
    return scalar::bit_cast<T>(HIPIFY_LANE_TEST(Format, a, b, test, Format::one));                        \
  }                                                                                                       \
  HIPIFY_DEFERRED(Two, Format) bool hb##relation##2(scalar::Exactly<T> a, scalar::Exactly<T> b) {         \
    return HIPIFY_LANE_TEST(Format, a, b, test, 0xffff) == 0xffffffff;                                    \
  }

HIPIFY_EACH_HALF(HIPIFY_PAIR_TESTS, eq, x == y)
HIPIFY_EACH_HALF(HIPIFY_PAIR_TESTS, ne, x < y || x > y)
HIPIFY_EACH_HALF(HIPIFY_PAIR_TESTS, lt, x < y)
HIPIFY_EACH_HALF(HIPIFY_PAIR_TESTS, le, x <= y)
HIPIFY_EACH_HALF(HIPIFY_PAIR_TESTS, gt, x > y)
HIPIFY_EACH_HALF(HIPIFY_PAIR_TESTS, ge, x >= y)
HIPIFY_EACH_HALF(HIPIFY_PAIR_TESTS, equ, !(x < y || x > y))
HIPIFY_EACH_HALF(HIPIFY_PAIR_TESTS, neu, x != y)
HIPIFY_EACH_HALF(HIPIFY_PAIR_TESTS, ltu, !(x >= y))
HIPIFY_EACH_HALF(HIPIFY_PAIR_TESTS, leu, !(x > y))
HIPIFY_EACH_HALF(HIPIFY_PAIR_TESTS, gtu, !(x <= y))
HIPIFY_EACH_HALF(HIPIFY_PAIR_TESTS, geu, !(x < y))

#define HIPIFY_OTHER_TESTS(One, Two, Format, ...)                                                                \
  HIPIFY_DEFERRED(One, Format) bool hne(scalar::Exactly<T> a, scalar::Exactly<T> b) {                            \
    return __builtin_islessgreater(Format::value(scalar::bits_of(a)), Format::value(scalar::bits_of(b)));        \
  }                                                                                                              \
  HIPIFY_DEFERRED(One, Format) int hisinf(scalar::Exactly<T> a) {                                                \
    return (scalar::bits_of(a) == Format::infinity) - (scalar::bits_of(a) == (Format::sign | Format::infinity)); \
  }                                                                                                              \
  HIPIFY_DEFERRED(Two, Format) T hisnan2(scalar::Exactly<T> a) { return hneu2<T, (Format*)nullptr>(a, a); }

HIPIFY_EACH_HALF(HIPIFY_OTHER_TESTS, )

}  // namespace hipify
#endif
#endif
