// PTX's logic, shifts and bit fields.
#ifndef HIPIFY_PTX_BITS_H
#define HIPIFY_PTX_BITS_H

#include "integer.h"
#include "ptx.h"

#ifdef __HIPCC__
namespace hipify {
namespace ptx {
namespace bits {

HIPIFY_SCALAR Register low_bits(uint32_t count) { return count < 64 ? (Register(1) << count) - 1 : ~Register(0); }

template <class T>
HIPIFY_SCALAR T both(Modifiers, T a, T b) { return a & b; }
template <class T>
HIPIFY_SCALAR T either(Modifiers, T a, T b) { return a | b; }
template <class T>
HIPIFY_SCALAR T different(Modifiers, T a, T b) { return a ^ b; }
template <class T>
HIPIFY_SCALAR T inverse(Modifiers, T a) { return ~a; }
template <class T>
HIPIFY_SCALAR T is_zero(Modifiers, T a) { return !a; }
template <class T>
HIPIFY_SCALAR int count(Modifiers, T a) { return popcll(a); }
template <class T>
HIPIFY_SCALAR int leading_zeros(Modifiers, T a) { return (a ? __builtin_clzll(a) : 64) - (64 - 8 * int(sizeof a)); }
template <class T>
HIPIFY_SCALAR T reversed(Modifiers, T a) { return T(__builtin_bitreverse64(a) >> (64 - 8 * sizeof a)); }

template <class T>
HIPIFY_SCALAR T left(Modifiers, T a, uint32_t by) { return by < 8 * sizeof a ? T(a << by) : 0; }

template <class T>
HIPIFY_SCALAR T right(Modifiers, T a, uint32_t by) { return by < 8 * sizeof a ? a >> by : a < T(0) ? T(-1) : 0; }

// The highest bit that is no sign bit: its position, or its distance from the top.
template <class T>
HIPIFY_SCALAR int highest(Modifiers m, T a) {
  return int(8 * sizeof a) - 1 - leading_zeros(m, scalar::Unsigned<sizeof(T)>(a < T(0) ? ~a : a));
}

template <class T>
HIPIFY_SCALAR int highest_from_top(Modifiers m, T a) {
  return highest(m, a) < 0 ? -1 : 8 * int(sizeof a) - 1 - highest(m, a);
}

// PTX allows a position and a length up to 255.
template <class T>
HIPIFY_SCALAR T extract(Modifiers m, T a, uint8_t position, uint8_t length) {
  if (length == 0) return 0;
  const uint32_t above = 8 * sizeof a - scalar::lesser<uint32_t>(length, 8 * sizeof a);
  return T(Register(right(m, a, position)) << above) >> above;
}

template <class T>
HIPIFY_SCALAR T insert(Modifiers m, T field, T base, uint8_t position, uint8_t length) {
  const T mask = left(m, T(low_bits(length)), position);
  return (base & ~mask) | (left(m, field, position) & mask);
}

HIPIFY_SCALAR uint32_t nth_set(Modifiers, uint32_t mask, uint32_t base, int offset) { return fns(mask, base, offset); }

// Bit 4a + 2b + c of the table is the result for the bits a, b and c.
HIPIFY_SCALAR uint32_t look_up(Modifiers, uint32_t a, uint32_t b, uint32_t c, uint32_t table) {
  uint32_t result = 0;
  for (int row = 0; row < 8; ++row)
    if (table >> row & 1) result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
  return result;
}

// The top bit of a selector asks for the sign of the chosen byte.
HIPIFY_SCALAR uint32_t permute(Modifiers, uint32_t a, uint32_t b, uint32_t selectors) {
  uint32_t result = 0;
  for (int i = 0; i < 4; ++i, selectors >>= 4) {
    const int8_t byte = int8_t((selectors & 4 ? b : a) >> 8 * (selectors & 3));
    result |= uint32_t(uint8_t(selectors & 8 ? byte >> 7 : byte)) << 8 * i;
  }
  return result;
}

template <bool Left, bool Clamp>
HIPIFY_SCALAR uint32_t funnel(Modifiers, uint32_t low, uint32_t high, uint32_t by) {
  by = Clamp ? scalar::lesser(by, 32u) : by & 31;
  return uint32_t((Register(high) << 32 | low) >> (Left ? 32 - by : by));
}

template <bool Clamp>
HIPIFY_SCALAR uint32_t mask(Modifiers m, uint32_t position, uint32_t length) {
  return left(m, uint32_t(low_bits(Clamp ? length : length & 31)), Clamp ? position : position & 31);
}

}  // namespace bits

#define HIPIFY_PTX_LOGIC(stem, function) \
  HIPIFY_PTX_BITS(HIPIFY_PTX_DEFINE, stem, function) HIPIFY_PTX_DEFINE(stem##pred, function<bool>)

HIPIFY_PTX_LOGIC(and_, bits::both)
HIPIFY_PTX_LOGIC(or_, bits::either)
HIPIFY_PTX_LOGIC(xor_, bits::different)
HIPIFY_PTX_BITS(HIPIFY_PTX_DEFINE, not_, bits::inverse)
HIPIFY_PTX_DEFINE(not_pred, bits::is_zero<bool>)
HIPIFY_PTX_BITS(HIPIFY_PTX_DEFINE, cnot_, bits::is_zero)
HIPIFY_PTX_BITS(HIPIFY_PTX_DEFINE, popc_, bits::count)
HIPIFY_PTX_BITS(HIPIFY_PTX_DEFINE, clz_, bits::leading_zeros)
HIPIFY_PTX_BITS(HIPIFY_PTX_DEFINE, brev_, bits::reversed)
HIPIFY_PTX_BITS(HIPIFY_PTX_DEFINE, shl_, bits::left)
HIPIFY_PTX_BITS(HIPIFY_PTX_DEFINE, shr_, bits::right)
HIPIFY_PTX_INTEGERS(HIPIFY_PTX_DEFINE, shr_, bits::right)
HIPIFY_PTX_WORDS(HIPIFY_PTX_DEFINE, bfind_, bits::highest)
HIPIFY_PTX_WORDS(HIPIFY_PTX_DEFINE, bfind_shiftamt_, bits::highest_from_top)
HIPIFY_PTX_WORDS(HIPIFY_PTX_DEFINE, bfe_, bits::extract)
HIPIFY_PTX_BITS(HIPIFY_PTX_DEFINE, bfi_, bits::insert)
HIPIFY_PTX_DEFINE(fns_b32, bits::nth_set)
HIPIFY_PTX_DEFINE(lop3_b32, bits::look_up)
HIPIFY_PTX_DEFINE(prmt_b32, bits::permute)
HIPIFY_PTX_DEFINE(shf_l_wrap_b32, bits::funnel<true, false>)
HIPIFY_PTX_DEFINE(shf_l_clamp_b32, bits::funnel<true, true>)
HIPIFY_PTX_DEFINE(shf_r_wrap_b32, bits::funnel<false, false>)
HIPIFY_PTX_DEFINE(shf_r_clamp_b32, bits::funnel<false, true>)
HIPIFY_PTX_DEFINE(bmsk_wrap_b32, bits::mask<false>)
HIPIFY_PTX_DEFINE(bmsk_clamp_b32, bits::mask<true>)

}  // namespace ptx
}  // namespace hipify
#endif
#endif
