// Arithmetic on half and bfloat16 that HIP lacks, or where it treats NaN, zeros or rounding differently.
#ifndef HIPIFY_HALF_MATH_H
#define HIPIFY_HALF_MATH_H

#include "half_format.h"
#include "rounding.h"

#ifdef HIPIFY_HAS_SCALAR
namespace hipify {
namespace scalar {

// One sum or product of 16-bit values rounds the same whether or not it goes through float.
template <class F>
struct HalfMath {
  static HIPIFY_SCALAR bool is_nan(uint16_t x) { return (x & ~F::sign) > F::infinity; }
  static HIPIFY_SCALAR uint16_t add(uint16_t a, uint16_t b) { return F::nearest(fadd_rn(F::value(a), F::value(b))); }
  static HIPIFY_SCALAR uint16_t sub(uint16_t a, uint16_t b) { return add(a, b ^ F::sign); }
  static HIPIFY_SCALAR uint16_t mul(uint16_t a, uint16_t b) { return F::nearest(fmul_rn(F::value(a), F::value(b))); }
  static HIPIFY_SCALAR uint16_t saturate(uint16_t x) { return F::nearest(within_unit(F::value(x))); }
  static HIPIFY_SCALAR uint16_t relu(uint16_t x) { return x & F::sign && !is_nan(x) ? 0 : x; }
  static HIPIFY_SCALAR uint16_t tangent(uint16_t x) { return F::nearest(approximate_tanhf(F::value(x))); }

  static HIPIFY_SCALAR uint16_t multiply_add(uint16_t a, uint16_t b, uint16_t c) {
#ifdef __HIP_DEVICE_COMPILE__
    if (std::is_same<F, Half>::value)
      return bits_of(__builtin_fmaf16(bit_cast<_Float16>(a), bit_cast<_Float16>(b), bit_cast<_Float16>(c)));
#endif
    const float x = F::value(a), y = F::value(b), z = F::value(c), result = fused(x, y, z);
    // The first rounding may have made a tie, which only the exact error can break.
    const bool may_tie = std::is_same<F, Half>::value || uint16_t(bits_of(result)) == 0x8000;
    const float error = may_tie && !(bits_of(result) & 1) ? fused_error(x, y, z, result) : 0;
    return F::nearest(error != 0 ? next(result, error) : result);
  }

  // Of two zeros the negative one is the less, and a number wins over NaN.
  static HIPIFY_SCALAR uint16_t extreme(bool largest, uint16_t a, uint16_t b) {
    if (is_nan(a) || is_nan(b)) return is_nan(a) ? b : a;
    const bool less = F::value(a) < F::value(b) || (a == F::sign && b == 0);
    return less == largest ? b : a;
  }

  static HIPIFY_SCALAR uint16_t extreme_or_nan(bool largest, uint16_t a, uint16_t b) {
    return is_nan(a) || is_nan(b) ? uint16_t(F::not_a_number) : extreme(largest, a, b);
  }
};

template <class T, class Operation>
HIPIFY_SCALAR T each_half(Operation operation, const T& a, const T& b, const T& c) {
  const uint32_t x = bits_of(a), y = bits_of(b), z = bits_of(c);
  const uint16_t low = operation(uint16_t(x), uint16_t(y), uint16_t(z));
  const uint16_t high = sizeof(T) == 4 ? operation(x >> 16, y >> 16, z >> 16) : 0;
  return bit_cast<T>(Unsigned<sizeof(T)>(pair_of(low, high)));
}

}  // namespace scalar

// In a result, x, y and z are the bits of one lane of the arguments, and M is the format's arithmetic.
#define HIPIFY_PER_HALF(Format, result, a, b, c) \
  typedef ::hipify::scalar::HalfMath<Format> M;  \
  return ::hipify::scalar::each_half(            \
      [](uint16_t x, uint16_t y, uint16_t z) -> uint16_t { return (void)y, (void)z, (result); }, a, b, c)
#define HIPIFY_HALF_OF_1(Type, Format, name, result) \
  HIPIFY_DEFERRED(Type, Format) T name(scalar::Exactly<T> a) { HIPIFY_PER_HALF(Format, result, a, a, a); }
#define HIPIFY_HALF_OF_2(Type, Format, name, result)                                 \
  HIPIFY_DEFERRED(Type, Format) T name(scalar::Exactly<T> a, scalar::Exactly<T> b) { \
    HIPIFY_PER_HALF(Format, result, a, b, b);                                        \
  }
#define HIPIFY_HALF_OF_3(Type, Format, name, result)                                                       \
  HIPIFY_DEFERRED(Type, Format) T name(scalar::Exactly<T> a, scalar::Exactly<T> b, scalar::Exactly<T> c) { \
    HIPIFY_PER_HALF(Format, result, a, b, c);                                                              \
  }
#define HIPIFY_ONE_AND_PAIR(One, Two, Format, arguments, one, pair, result) \
  HIPIFY_HALF_OF_##arguments(One, Format, one, result) HIPIFY_HALF_OF_##arguments(Two, Format, pair, result)
#define HIPIFY_HALF_FUNCTION(...) HIPIFY_EACH_HALF(HIPIFY_ONE_AND_PAIR, __VA_ARGS__)

HIPIFY_HALF_FUNCTION(2, hadd_rn, hadd2_rn, M::add(x, y))
HIPIFY_HALF_FUNCTION(2, hsub_rn, hsub2_rn, M::sub(x, y))
HIPIFY_HALF_FUNCTION(2, hmul_rn, hmul2_rn, M::mul(x, y))
HIPIFY_HALF_FUNCTION(2, hadd_sat, hadd2_sat, M::saturate(M::add(x, y)))
HIPIFY_HALF_FUNCTION(2, hsub_sat, hsub2_sat, M::saturate(M::sub(x, y)))
HIPIFY_HALF_FUNCTION(2, hmul_sat, hmul2_sat, M::saturate(M::mul(x, y)))
HIPIFY_HALF_FUNCTION(3, hfma, hfma2, M::multiply_add(x, y, z))
HIPIFY_HALF_FUNCTION(3, hfma_sat, hfma2_sat, M::saturate(M::multiply_add(x, y, z)))
HIPIFY_HALF_FUNCTION(3, hfma_relu, hfma2_relu, M::relu(M::multiply_add(x, y, z)))
HIPIFY_HALF_FUNCTION(2, hmax, hmax2, M::extreme(true, x, y))
HIPIFY_HALF_FUNCTION(2, hmin, hmin2, M::extreme(false, x, y))
HIPIFY_HALF_FUNCTION(2, hmax_nan, hmax2_nan, M::extreme_or_nan(true, x, y))
HIPIFY_HALF_FUNCTION(2, hmin_nan, hmin2_nan, M::extreme_or_nan(false, x, y))
HIPIFY_HALF_FUNCTION(1, half_tanh, half2_tanh, M::tangent(x))
HIPIFY_HALF_FUNCTION(1, half_tanh_approx, half2_tanh_approx, M::tangent(x))

// a * b + c, with the lanes of a pair as real and imaginary part.
#define HIPIFY_COMPLEX_MULTIPLY_ADD(One, Two, Format, ...)                                                  \
  HIPIFY_DEFERRED(Two, Format) T hcmadd(scalar::Exactly<T> a, scalar::Exactly<T> b, scalar::Exactly<T> c) { \
    typedef scalar::HalfMath<Format> M;                                                                     \
    const uint32_t x = scalar::bits_of(a), y = scalar::bits_of(b), z = scalar::bits_of(c);                  \
    const uint16_t real = M::multiply_add((x >> 16) ^ Format::sign, y >> 16, M::multiply_add(x, y, z));     \
    const uint16_t imaginary = M::multiply_add(x >> 16, y, M::multiply_add(x, y >> 16, z >> 16));           \
    return scalar::bit_cast<T>(scalar::pair_of(real, imaginary));                                           \
  }

HIPIFY_EACH_HALF(HIPIFY_COMPLEX_MULTIPLY_ADD, )

}  // namespace hipify
#endif
#endif
