// PTX's comparisons of half and bfloat16, single and in pairs.
#ifndef HIPIFY_PTX_HALF_COMPARE_H
#define HIPIFY_PTX_HALF_COMPARE_H

#include "half_format.h"
#include "ptx_compare.h"

#ifdef __HIPCC__
namespace hipify {
namespace ptx {
namespace compare {

template <class F>
struct Narrow {
  static HIPIFY_SCALAR bool holds(Modifiers m, uint16_t a, uint16_t b, bool other) {
    return combined(m, Test<float>::holds(m, F::value(a), F::value(b)), other);
  }
  static HIPIFY_SCALAR void run(Modifiers m, Register& result, uint16_t a, uint16_t b, bool other = false) {
    result = holds(m, a, b, other);
  }
  // The first predicate is that of the lower halves.
  static HIPIFY_SCALAR void run(Modifiers m, Targets<2> results, uint32_t a, uint32_t b, bool other = false) {
    *results.at[0] = holds(m, a, b, other);
    *results.at[1] = holds(m, a >> 16, b >> 16, other);
  }
};

template <class F, uint32_t yes>
HIPIFY_SCALAR uint32_t of_one(Modifiers m, uint16_t a, uint16_t b, bool other = false) {
  return Narrow<F>::holds(m, a, b, other) ? yes : 0;
}

template <class F, uint16_t yes>
HIPIFY_SCALAR uint32_t of_pair(Modifiers m, uint32_t a, uint32_t b, bool other = false) {
  return of_one<F, yes>(m, a >> 16, b >> 16, other) << 16 | of_one<F, yes>(m, a, b, other);
}

}  // namespace compare

// An integer result has all its bits set, and a real one is 1.
#define HIPIFY_PTX_NARROW_TESTS(type, F, one)                                  \
  HIPIFY_PTX_TEST(setp_##type, compare::Narrow<F>)                             \
  HIPIFY_PTX_TEST(setp_##type##x2, compare::Narrow<F>)                         \
  HIPIFY_PTX_DEFINE(set_u16_##type, compare::of_one<F, 0xffff>)                \
  HIPIFY_PTX_DEFINE(set_s16_##type, compare::of_one<F, 0xffff>)                \
  HIPIFY_PTX_DEFINE(set_u32_##type, compare::of_one<F, 0xffffffff>)            \
  HIPIFY_PTX_DEFINE(set_s32_##type, compare::of_one<F, 0xffffffff>)            \
  HIPIFY_PTX_DEFINE(set_u32_##type##x2, compare::of_pair<F, 0xffff>)           \
  HIPIFY_PTX_DEFINE(set_s32_##type##x2, compare::of_pair<F, 0xffff>)           \
  HIPIFY_PTX_DEFINE(set_##type##x2_##type##x2, compare::of_pair<F, one>)

HIPIFY_PTX_NARROW_TESTS(f16, scalar::Half, 0x3c00)
HIPIFY_PTX_NARROW_TESTS(bf16, scalar::Bfloat16, 0x3f80)

}  // namespace ptx
}  // namespace hipify
#endif
#endif
