// The 16-bit floating-point formats, as bits. HIP's types for them are only declared, so that a
// file which uses one of the two doesn't get the header and the names of the other.
#ifndef HIPIFY_HALF_FORMAT_H
#define HIPIFY_HALF_FORMAT_H

#include "conversion.h"

#ifdef HIPIFY_HAS_SCALAR
struct __half;
struct __half2;
struct __hip_bfloat16;
struct __hip_bfloat162;

namespace hipify {
namespace scalar {

struct Half : Format<11, 5> {
  static constexpr uint16_t one = 0x3c00;
#ifdef __FLT16_MANT_DIG__
  static HIPIFY_SCALAR float value(uint16_t bits) { return bit_cast<_Float16>(bits); }
  static HIPIFY_SCALAR uint16_t nearest(float x) { return bits_of(_Float16(x)); }
#else
  static HIPIFY_SCALAR float value(uint16_t bits) {
    const uint32_t moved = uint32_t(bits & sign) << 16 | uint32_t(bits & ~sign) << 13;
    if ((bits & infinity) == infinity) return bit_cast<float>(moved | 0x7f800000);
    return __builtin_ldexpf(bit_cast<float>(moved), 127 - 15);
  }
  static HIPIFY_SCALAR uint16_t nearest(float x) { return from(x, Rounding::rn); }
#endif
};

struct Bfloat16 : Format<8, 8> {
  static constexpr uint16_t one = 0x3f80;
  static HIPIFY_SCALAR float value(uint16_t bits) { return bit_cast<float>(uint32_t(bits) << 16); }
  static HIPIFY_SCALAR uint16_t nearest(float x) {
    const uint32_t bits = bits_of(x);
    return uint16_t(x != x ? not_a_number : (bits + 0x7fff + (bits >> 16 & 1)) >> 16);
  }
};

HIPIFY_SCALAR uint32_t pair_of(uint16_t low, uint16_t high) { return low | uint32_t(high) << 16; }

// Reads a half or a pair of them whose type may be incomplete.
template <class Bits, class T>
HIPIFY_SCALAR Bits stored_bits(const T& value) {
  Bits bits;
  __builtin_memcpy(&bits, static_cast<const void*>(__builtin_addressof(value)), sizeof bits);
  return bits;
}

}  // namespace scalar
}  // namespace hipify

// Defines an overload for each format: `define` gets the scalar type, the pair type and the format.
#define HIPIFY_EACH_HALF(define, ...)                          \
  define(__half, __half2, ::hipify::scalar::Half, __VA_ARGS__) \
  define(__hip_bfloat16, __hip_bfloat162, ::hipify::scalar::Bfloat16, __VA_ARGS__)

// Makes a function a template, so that `Type`, called T in it, needs to be complete only at a call.
#define HIPIFY_DEFERRED(Type, Format) template <class T = Type, Format* = nullptr> HIPIFY_SCALAR

#endif
#endif
