// PTX's integer arithmetic, with and without a carry.
#ifndef HIPIFY_PTX_INTEGER_H
#define HIPIFY_PTX_INTEGER_H

#include "ptx.h"

#ifdef __HIPCC__
namespace hipify {
namespace ptx {
namespace integer {

// Results are registers, whose upper bits nothing reads, so that signed arithmetic wraps around.
template <class T>
HIPIFY_SCALAR Register add(Modifiers m, T a, T b) {
  const Register sum = Register(a) + Register(b);
  return m & dot_sat ? scalar::saturated<int32_t>(int64_t(sum)) : sum;
}

template <class T>
HIPIFY_SCALAR Register subtract(Modifiers m, T a, T b) {
  return add<Register>(m, a, 0 - Register(b));
}

// The lower half of a product is right in a wide one too.
template <class T>
HIPIFY_SCALAR Register product(Modifiers, T a, T b, Register addend = 0) {
  return Register(a) * Register(b) + addend;
}

template <class T>
HIPIFY_SCALAR Register upper_product(Modifiers m, T a, T b, Register addend = 0) {
  typedef typename std::conditional<std::is_signed<T>::value, __int128, unsigned __int128>::type Wide;
  return Register(sizeof(T) == 8 ? Wide(a) * b >> 64 : product(m, a, b) >> (8 * sizeof(T) % 64)) + addend;
}

template <class T>
HIPIFY_SCALAR Register product24(Modifiers m, T a, T b, Register addend = 0) {
  return product<T>(m, T(uint32_t(a) << 8) >> 8, T(uint32_t(b) << 8) >> 8, addend);
}

template <class T>
HIPIFY_SCALAR Register upper_product24(Modifiers m, T a, T b, Register addend = 0) {
  return (product24(m, a, b) >> 16) + addend;
}

template <class T>
HIPIFY_SCALAR Register negate(Modifiers, T a) { return 0 - Register(a); }
template <class T>
HIPIFY_SCALAR Register absolute(Modifiers m, T a) { return a < 0 ? negate(m, a) : Register(a); }
template <class T>
HIPIFY_SCALAR T minimum(Modifiers, T a, T b) { return scalar::lesser(a, b); }
template <class T>
HIPIFY_SCALAR T maximum(Modifiers, T a, T b) { return scalar::greater(a, b); }

template <class T>
HIPIFY_SCALAR Register difference(Modifiers m, T a, T b, Register addend) {
  return Register(maximum(m, a, b)) - Register(minimum(m, a, b)) + addend;
}

// PTX leaves division by zero to the machine. NVIDIA's sets every bit.
template <class T>
HIPIFY_SCALAR Register quotient(Modifiers m, T a, T b) {
  return b == 0 ? ~Register(0) : std::is_signed<T>::value && b == T(-1) ? negate(m, a) : Register(a / b);
}

template <class T>
HIPIFY_SCALAR Register remainder(Modifiers, T a, T b) {
  return b == 0 ? ~Register(0) : std::is_signed<T>::value && b == T(-1) ? 0 : Register(a % b);
}

template <class T>
HIPIFY_SCALAR Register add_carrying(Register a, Register b, Carry in, Carry& out) {
  typedef scalar::Unsigned<sizeof(T)> Word;
  Word sum;
  const bool first = __builtin_add_overflow(Word(a), Word(b), &sum);
  out = __builtin_add_overflow(sum, Word(in), &sum) || first;
  return sum;
}

// The two terms of a carrying instruction. As on NVIDIA's GPUs, a difference carries when it doesn't borrow.
template <class T>
struct Terms {
  static HIPIFY_SCALAR Register sum(Carry in, Carry& out, T a, T b) { return add_carrying<T>(a, b, in, out); }
  static HIPIFY_SCALAR Register difference(Carry in, Carry& out, T a, T b) { return add_carrying<T>(a, ~b, in, out); }
  static HIPIFY_SCALAR Register lower(Carry in, Carry& out, T a, T b, T c) { return sum(in, out, product(0, a, b), c); }
  static HIPIFY_SCALAR Register upper(Carry in, Carry& out, T a, T b, T c) {
    return sum(in, out, upper_product(0, a, b), c);
  }
};

}  // namespace integer

HIPIFY_PTX_INTEGERS(HIPIFY_PTX_DEFINE, add_, integer::add)
HIPIFY_PTX_INTEGERS(HIPIFY_PTX_DEFINE, sub_, integer::subtract)
HIPIFY_PTX_INTEGERS(HIPIFY_PTX_DEFINE, mul_lo_, integer::product)
HIPIFY_PTX_INTEGERS(HIPIFY_PTX_DEFINE, mad_lo_, integer::product)
HIPIFY_PTX_INTEGERS(HIPIFY_PTX_DEFINE, mul_wide_, integer::product)
HIPIFY_PTX_INTEGERS(HIPIFY_PTX_DEFINE, mad_wide_, integer::product)
HIPIFY_PTX_INTEGERS(HIPIFY_PTX_DEFINE, mul_hi_, integer::upper_product)
HIPIFY_PTX_INTEGERS(HIPIFY_PTX_DEFINE, mad_hi_, integer::upper_product)
HIPIFY_PTX_SIGNS(HIPIFY_PTX_DEFINE, mul24_lo_, integer::product24, 32)
HIPIFY_PTX_SIGNS(HIPIFY_PTX_DEFINE, mad24_lo_, integer::product24, 32)
HIPIFY_PTX_SIGNS(HIPIFY_PTX_DEFINE, mul24_hi_, integer::upper_product24, 32)
HIPIFY_PTX_SIGNS(HIPIFY_PTX_DEFINE, mad24_hi_, integer::upper_product24, 32)
HIPIFY_PTX_INTEGERS(HIPIFY_PTX_DEFINE, neg_, integer::negate)
HIPIFY_PTX_INTEGERS(HIPIFY_PTX_DEFINE, abs_, integer::absolute)
HIPIFY_PTX_INTEGERS(HIPIFY_PTX_DEFINE, min_, integer::minimum)
HIPIFY_PTX_INTEGERS(HIPIFY_PTX_DEFINE, max_, integer::maximum)
HIPIFY_PTX_INTEGERS(HIPIFY_PTX_DEFINE, sad_, integer::difference)
HIPIFY_PTX_INTEGERS(HIPIFY_PTX_DEFINE, div_, integer::quotient)
HIPIFY_PTX_INTEGERS(HIPIFY_PTX_DEFINE, rem_, integer::remainder)

// `in` is the carry that goes in, and `out` is where the one that comes out goes.
#define HIPIFY_PTX_CARRYING(name, T, terms, in, out)                      \
  template <class... S>                                                   \
  HIPIFY_SCALAR void name(Carry& carry, Register& result, S... sources) { \
    Carry dropped = false;                                                \
    result = integer::Terms<T>::terms(in, out, Source(sources)...);       \
    (void)dropped;                                                        \
  }
#define HIPIFY_PTX_CHAIN(first, middle, last, T, terms, start) \
  HIPIFY_PTX_CARRYING(first, T, terms, start, carry)           \
  HIPIFY_PTX_CARRYING(middle, T, terms, carry, carry)          \
  HIPIFY_PTX_CARRYING(last, T, terms, carry, dropped)
#define HIPIFY_PTX_CHAINS(t, T)                                                 \
  HIPIFY_PTX_CHAIN(add_cc_##t, addc_cc_##t, addc_##t, T, sum, false)            \
  HIPIFY_PTX_CHAIN(sub_cc_##t, subc_cc_##t, subc_##t, T, difference, true)      \
  HIPIFY_PTX_CHAIN(mad_lo_cc_##t, madc_lo_cc_##t, madc_lo_##t, T, lower, false) \
  HIPIFY_PTX_CHAIN(mad_hi_cc_##t, madc_hi_cc_##t, madc_hi_##t, T, upper, false)

HIPIFY_PTX_CHAINS(u32, uint32_t)
HIPIFY_PTX_CHAINS(s32, int32_t)
HIPIFY_PTX_CHAINS(u64, uint64_t)
HIPIFY_PTX_CHAINS(s64, int64_t)

}  // namespace ptx
}  // namespace hipify
#endif
#endif
