// The formats of a tensor core's operands. A word holds `count` elements, which follow each other along k.
#ifndef HIPIFY_MATRIX_FORMATS_H
#define HIPIFY_MATRIX_FORMATS_H

#include "half_format.h"
#include "warp.h"

#ifdef __HIPCC__
namespace hipify {
namespace matrix {

template <class WordType, class SumType, int Count>
struct Packed {
  typedef WordType Word;
  typedef SumType Sum;
  static constexpr int count = Count;
};

struct f16 : Packed<uint32_t, float, 2> {
  static HIPIFY_WARP_INLINE float at(Word word, int i) { return scalar::Half::value(uint16_t(word >> 16 * i)); }
};

struct bf16 : Packed<uint32_t, float, 2> {
  static HIPIFY_WARP_INLINE float at(Word word, int i) { return scalar::Bfloat16::value(uint16_t(word >> 16 * i)); }
};

// The last 13 bits of a float are dropped, not rounded.
struct tf32 : Packed<uint32_t, float, 1> {
  static HIPIFY_WARP_INLINE float at(Word word, int) { return scalar::bit_cast<float>(word & 0xffffe000); }
};

struct f64 : Packed<uint64_t, double, 1> {
  static HIPIFY_WARP_INLINE double at(Word word, int) { return scalar::bit_cast<double>(word); }
};

struct e5m2 : Packed<uint32_t, float, 4> {
  static HIPIFY_WARP_INLINE float at(Word word, int i) { return scalar::Half::value(uint16_t(word >> 8 * i << 8)); }
};

struct e4m3 : Packed<uint32_t, float, 4> {
  static HIPIFY_WARP_INLINE float at(Word word, int i) {
    const uint32_t sign = word >> 8 * i & 0x80, size = word >> 8 * i & 0x7f;
    return scalar::Half::value(uint16_t(size == 0x7f ? 0x7e00 : sign << 8 | size << 7)) * 256;
  }
};

// Sums are unsigned, so that they wrap.
template <int Bits, class Widened>
struct Integer : Packed<uint32_t, uint32_t, 32 / Bits> {
  static HIPIFY_WARP_INLINE uint32_t at(uint32_t word, int i) {
    return uint32_t(Widened(word << (32 - Bits - Bits * i)) >> (32 - Bits));
  }
};
typedef Integer<8, int32_t> s8;
typedef Integer<8, uint32_t> u8;
typedef Integer<4, int32_t> s4;
typedef Integer<4, uint32_t> u4;

// Single bits, by the operation that stands for their product.
struct b1_xor : Packed<uint32_t, uint32_t, 32> {};
struct b1_and : Packed<uint32_t, uint32_t, 32> {};

// Adds the products of two words' elements.
template <class A, class B>
HIPIFY_WARP_INLINE typename A::Sum dot(A, B, typename A::Word a, typename A::Word b, typename A::Sum sum) {
#pragma unroll
  for (int i = 0; i < A::count; ++i) sum += A::at(a, i) * B::at(b, i);
  return sum;
}
HIPIFY_WARP_INLINE double dot(f64, f64, uint64_t a, uint64_t b, double sum) {
  return __builtin_fma(f64::at(a, 0), f64::at(b, 0), sum);
}
HIPIFY_WARP_INLINE uint32_t dot(b1_xor, b1_xor, uint32_t a, uint32_t b, uint32_t sum) {
  return sum + __builtin_popcount(a ^ b);
}
HIPIFY_WARP_INLINE uint32_t dot(b1_and, b1_and, uint32_t a, uint32_t b, uint32_t sum) {
  return sum + __builtin_popcount(a & b);
}

HIPIFY_WARP_INLINE uint32_t saturated_sum(uint32_t x, uint32_t y) {
  return uint32_t(__builtin_elementwise_add_sat(int32_t(x), int32_t(y)));
}

// Rounds to nearest, and a tie away from zero.
HIPIFY_WARP_INLINE float rounded_to_tf32(float x) {
  const uint32_t bits = scalar::bits_of(x);
  return tf32::at((bits & 0x7f800000) == 0x7f800000 ? bits : bits + 0x1000, 0);
}

}  // namespace matrix
}  // namespace hipify
#endif
#endif
