// cuda::std::numeric_limits, which knows half, bfloat16 and fp8. The standard library's gives 0 for them.
#ifndef HIPIFY_SMALL_LIMITS_H
#define HIPIFY_SMALL_LIMITS_H
#ifdef __cplusplus

#ifdef __HIPCC__
#define HIPIFY_LIMIT static __attribute__((host, device))
#else
#define HIPIFY_LIMIT static
#endif

extern "C++" {
#include <limits>

struct __half;
struct __hip_bfloat16;
struct hipify_fp8_e4m3;
struct hipify_fp8_e5m2;

namespace hipify {

// The type needs to be complete only at a call.
template <class T, int Digits, int ExponentBits, int MinExponent, int MaxExponent, int MinExponent10, int MaxExponent10>
struct SmallLimits : ::std::numeric_limits<float> {
  static constexpr int digits = Digits, digits10 = (Digits - 1) * 3 / 10, max_digits10 = 2 + Digits * 3 / 10;
  static constexpr int min_exponent = MinExponent, max_exponent = MaxExponent;
  static constexpr int min_exponent10 = MinExponent10, max_exponent10 = MaxExponent10;
  // e4m3 spends its top exponent on numbers, and has one NaN.
  static constexpr bool has_infinity = ExponentBits != 4, has_signaling_NaN = has_infinity;
  static constexpr bool is_iec559 = Digits + ExponentBits == 16;

  HIPIFY_LIMIT T(min)() { return of(unit); }
  HIPIFY_LIMIT T(max)() { return of(largest); }
  HIPIFY_LIMIT T lowest() { return of(sign | largest); }
  HIPIFY_LIMIT T epsilon() { return of(one - (Digits - 1) * unit); }
  HIPIFY_LIMIT T round_error() { return of(one - unit); }
  HIPIFY_LIMIT T infinity() { return of(has_infinity ? largest + 1 : 0); }
  HIPIFY_LIMIT T quiet_NaN() { return of(largest + 1 + (has_infinity ? unit / 2 : 0)); }
  HIPIFY_LIMIT T signaling_NaN() { return of(has_infinity ? largest + 1 + unit / 4 : 0); }
  HIPIFY_LIMIT T denorm_min() { return of(1); }

 private:
  static constexpr unsigned unit = 1 << (Digits - 1), sign = unit << ExponentBits, one = sign / 2 - unit;
  static constexpr unsigned largest = has_infinity ? sign - unit - 1 : sign - 2;

  HIPIFY_LIMIT T of(unsigned bits) {
    T value;
    __builtin_memcpy(static_cast<void*>(&value), &bits, sizeof value);
    return value;
  }
};

namespace standard {
template <class T> struct numeric_limits : ::std::numeric_limits<T> {};
template <class T> struct numeric_limits<const T> : numeric_limits<T> {};
template <class T> struct numeric_limits<volatile T> : numeric_limits<T> {};
template <class T> struct numeric_limits<const volatile T> : numeric_limits<T> {};
template <> struct numeric_limits<__half> : SmallLimits<__half, 11, 5, -13, 16, -4, 4> {};
template <> struct numeric_limits<__hip_bfloat16> : SmallLimits<__hip_bfloat16, 8, 8, -125, 128, -37, 38> {};
template <> struct numeric_limits<hipify_fp8_e4m3> : SmallLimits<hipify_fp8_e4m3, 4, 4, -6, 8, -2, 2> {};
template <> struct numeric_limits<hipify_fp8_e5m2> : SmallLimits<hipify_fp8_e5m2, 3, 5, -15, 15, -5, 4> {};
}  // namespace standard

}  // namespace hipify
}

#endif
#endif
