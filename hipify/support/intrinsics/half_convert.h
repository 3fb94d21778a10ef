// Conversions of half and bfloat16 that HIP lacks, or where it ignores the rounding mode.
#ifndef HIPIFY_HALF_CONVERT_H
#define HIPIFY_HALF_CONVERT_H

#include "half_format.h"

#ifdef HIPIFY_HAS_SCALAR
namespace hipify {

#define HIPIFY_FROM_HALF(mode, name, Integer, Type, Format)                                                \
  HIPIFY_DEFERRED(Type, scalar::Format) Integer name##_##mode(scalar::Exactly<T> x) {                      \
    return scalar::to_integer<Integer>(scalar::Format::value(scalar::bits_of(x)), scalar::Rounding::mode); \
  }

#define HIPIFY_TO_HALF(mode, name, From, Type, Format)                           \
  HIPIFY_DEFERRED(Type, scalar::Format) T name##_##mode(From x) {                \
    return scalar::bit_cast<T>(scalar::Format::from(x, scalar::Rounding::mode)); \
  }

#define HIPIFY_HALF_AND_INTEGER(word, Integer)                                               \
  HIPIFY_EACH_ROUNDING(HIPIFY_FROM_HALF, half2##word, Integer, __half, Half)                 \
  HIPIFY_EACH_DIRECTION(HIPIFY_TO_HALF, word##2half, Integer, __half, Half)                  \
  HIPIFY_EACH_ROUNDING(HIPIFY_FROM_HALF, bfloat162##word, Integer, __hip_bfloat16, Bfloat16) \
  HIPIFY_EACH_ROUNDING(HIPIFY_TO_HALF, word##2bfloat16, Integer, __hip_bfloat16, Bfloat16)

HIPIFY_HALF_AND_INTEGER(short, short)
HIPIFY_HALF_AND_INTEGER(ushort, unsigned short)
HIPIFY_HALF_AND_INTEGER(int, int)
HIPIFY_HALF_AND_INTEGER(uint, unsigned)
HIPIFY_HALF_AND_INTEGER(ll, long long)
HIPIFY_HALF_AND_INTEGER(ull, unsigned long long)
HIPIFY_FROM_HALF(rz, half2char, signed char, __half, Half)
HIPIFY_FROM_HALF(rz, half2uchar, unsigned char, __half, Half)
HIPIFY_FROM_HALF(rz, bfloat162char, signed char, __hip_bfloat16, Bfloat16)
HIPIFY_FROM_HALF(rz, bfloat162uchar, unsigned char, __hip_bfloat16, Bfloat16)
HIPIFY_EACH_DIRECTION(HIPIFY_TO_HALF, float2half, float, __half, Half)
HIPIFY_EACH_DIRECTION(HIPIFY_TO_HALF, float2bfloat16, float, __hip_bfloat16, Bfloat16)

HIPIFY_DEFERRED(__half, scalar::Half) T double2half(double x) {
  return scalar::bit_cast<T>(scalar::Half::from(x, scalar::Rounding::rn));
}

// HIP's rounds twice.
HIPIFY_DEFERRED(__hip_bfloat16, scalar::Bfloat16) T double2bfloat16(double x) {
  return scalar::bit_cast<T>(scalar::Bfloat16::from(x, scalar::Rounding::rn));
}

HIPIFY_DEFERRED(__hip_bfloat16, scalar::Bfloat16) T float2bfloat16_rn(float x) {
  return scalar::bit_cast<T>(scalar::Bfloat16::nearest(x));
}

HIPIFY_DEFERRED(__hip_bfloat162, scalar::Bfloat16) T floats2bfloat162_rn(float low, float high) {
  return T(float2bfloat16_rn<decltype(T::x)>(low), float2bfloat16_rn<decltype(T::x)>(high));
}

HIPIFY_DEFERRED(__hip_bfloat162, scalar::Bfloat16) T float2bfloat162_rn(float x) {
  return floats2bfloat162_rn<T>(x, x);
}

HIPIFY_DEFERRED(__hip_bfloat162, scalar::Bfloat16) T make_bfloat16_pair(decltype(T::x) low, decltype(T::x) high) {
  return T(low, high);
}

// Stands in for the constructors that HIP lacks: either format takes the float that these give.
#define HIPIFY_AS_FLOAT(One, Two, Format, ...) \
  HIPIFY_SCALAR float as_float(const One& x) { return Format::value(scalar::stored_bits<uint16_t>(x)); }

HIPIFY_EACH_HALF(HIPIFY_AS_FLOAT, )

// Rounds to bfloat16 at once, since rounding to float first could make a tie.
template <class Wide, class = typename std::enable_if<std::is_arithmetic<Wide>::value>::type>
HIPIFY_SCALAR float as_float(Wide x) {
  return scalar::Bfloat16::value(scalar::Bfloat16::from(x, scalar::Rounding::rn));
}

namespace scalar {

template <class To, class From>
struct LacksConstructor
    : std::integral_constant<
          bool, std::is_same<To, __hip_bfloat16>::value
                    ? std::is_same<From, __half>::value || (std::is_arithmetic<From>::value && sizeof(From) == 8)
                    : std::is_same<To, __half>::value && std::is_same<From, __hip_bfloat16>::value> {};

// HIP's casts to integers wrap on the host, and CUDA's saturate.
template <class To, class From>
struct Saturates : std::integral_constant<bool, std::is_integral<To>::value && !std::is_same<To, bool>::value &&
                                                    (std::is_same<From, __half>::value ||
                                                     std::is_same<From, __hip_bfloat16>::value)> {};

template <class To, class From, bool Lacks, bool Clamps, class Result, class Target = typename std::remove_cv<To>::type,
          class Source = typename std::decay<From>::type>
using IfCast = typename std::enable_if<
    LacksConstructor<Target, Source>::value == Lacks && Saturates<Target, Source>::value == Clamps, Result>::type;

}  // namespace scalar

// The operand of a cast: itself, unless HIP lacks that cast or does it otherwise.
template <class To, class From>
HIPIFY_SCALAR constexpr scalar::IfCast<To, From, false, false, From&&> castable_to(From&& x) {
  return static_cast<From&&>(x);
}

template <class To, class From>
HIPIFY_SCALAR scalar::IfCast<To, From, true, false, float> castable_to(From&& x) {
  return as_float(x);
}

template <class To, class From>
HIPIFY_SCALAR scalar::IfCast<To, From, false, true, To> castable_to(From&& x) {
  return scalar::to_integer<To>(as_float(x), scalar::Rounding::rz);
}

}  // namespace hipify
#elif defined(__cplusplus)
namespace hipify {

// A template may be shared with a target that is built without ROCm, and so has no halves.
template <class To, class From>
constexpr From&& castable_to(From&& x) {
  return static_cast<From&&>(x);
}

}  // namespace hipify
#endif
#endif
