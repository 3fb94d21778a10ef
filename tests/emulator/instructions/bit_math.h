// Operations on bits that the scalar and the vector unit share. A search that finds nothing gives -1.
#pragma once
#include "machine/numbers.h"

namespace emulator {

constexpr u32 trailing_zeros(u64 a) { return a ? __builtin_ctzll(a) : -1; }

template <class T>
constexpr u32 leading_zeros(T a) {
  return a ? __builtin_clzll(u64(a) << (64 - 8 * sizeof(T))) : -1;
}

template <class T>
constexpr u32 leading_sign_bits(T a) {
  return leading_zeros<T>(a < 0 ? ~a : a);
}

// A field of a signed number is extended by its sign.
template <class T>
constexpr T extract_field(T a, u32 first, u32 width) {
  constexpr u32 bits = 8 * sizeof(T);
  first &= bits - 1;
  if (!width) return 0;
  return first + width >= bits ? a >> first : T(a << (bits - first - width)) >> (bits - width);
}

}  // namespace emulator
