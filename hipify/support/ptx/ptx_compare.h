// PTX's comparisons and selections.
#ifndef HIPIFY_PTX_COMPARE_H
#define HIPIFY_PTX_COMPARE_H

#include "ptx.h"

#ifdef __HIPCC__
namespace hipify {
namespace ptx {

// A relation is the set of outcomes for which it holds.
constexpr Modifiers dot_lt = first_own_modifier, dot_eq = dot_lt << 1, dot_gt = dot_lt << 2, dot_nan = dot_lt << 3;
constexpr Modifiers dot_le = dot_lt | dot_eq, dot_ge = dot_gt | dot_eq, dot_ne = dot_lt | dot_gt, dot_num = dot_le | dot_gt;
constexpr Modifiers dot_lo = dot_lt, dot_ls = dot_le, dot_hi = dot_gt, dot_hs = dot_ge;
constexpr Modifiers dot_ltu = dot_lt | dot_nan, dot_leu = dot_le | dot_nan, dot_equ = dot_eq | dot_nan;
constexpr Modifiers dot_gtu = dot_gt | dot_nan, dot_geu = dot_ge | dot_nan, dot_neu = dot_ne | dot_nan;
constexpr Modifiers dot_and = dot_lt << 4, dot_or = dot_lt << 5, dot_xor = dot_lt << 6;

namespace compare {

HIPIFY_SCALAR bool combined(Modifiers m, bool holds, bool other) {
  return m & dot_and ? holds && other : m & dot_or ? holds || other : m & dot_xor ? holds != other : holds;
}

template <class T>
struct Test {
  static HIPIFY_SCALAR bool holds(Modifiers m, T a, T b) {
    return (m & dot_lt && a < b) || (m & dot_eq && a == b) || (m & dot_gt && a > b) || (m & dot_nan && (a != a || b != b));
  }
  static HIPIFY_SCALAR void run(Modifiers m, Register& result, T a, T b, bool other = false) {
    result = combined(m, holds(m, a, b), other);
  }
  static HIPIFY_SCALAR void run(Modifiers m, Targets<2> results, T a, T b, bool other = false) {
    *results.at[0] = combined(m, holds(m, a, b), other);
    *results.at[1] = combined(m, !holds(m, a, b), other);
  }
};

template <class T>
HIPIFY_SCALAR int as_mask(Modifiers m, T a, T b, bool other = false) {
  return -int(combined(m, Test<T>::holds(m, a, b), other));
}

template <class T>
HIPIFY_SCALAR T choose(Modifiers, T a, T b, bool first) { return first ? a : b; }

}  // namespace compare

#define HIPIFY_PTX_TEST(name, ...)                    \
  template <Modifiers M, class D, class... S>         \
  HIPIFY_SCALAR void name(D&& result, S... sources) { \
    __VA_ARGS__::run(M, result, Source(sources)...);  \
  }

HIPIFY_PTX_TYPES(HIPIFY_PTX_TEST, setp_, compare::Test)
HIPIFY_PTX_TYPES(HIPIFY_PTX_DEFINE, set_u32_, compare::as_mask)
HIPIFY_PTX_TYPES(HIPIFY_PTX_DEFINE, set_s32_, compare::as_mask)
HIPIFY_PTX_TYPES(HIPIFY_PTX_DEFINE, selp_, compare::choose)

}  // namespace ptx
}  // namespace hipify
#endif
#endif
