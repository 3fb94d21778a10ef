// The device's maths functions for which HIP returns something else than CUDA does, beyond their last digits.
#ifndef HIPIFY_DEVICE_MATH_H
#define HIPIFY_DEVICE_MATH_H
#ifdef __HIPCC__

extern "C++" {
#include "conversion.h"
#include "preferred.h"

namespace hipify {
namespace device_math {

// The recurrence of the Bessel functions, from orders 0 and 1 up to `order`.
__device__ inline double raised(int order, double x, double first, double second) {
  for (int k = 1; k < order && !__builtin_isinf(second); ++k) {
    const double next = 2.0 * k / x * second - first;
    first = second, second = next;
  }
  return order ? second : first;
}

// Past x that recurrence is unstable, so the rest comes from the ratios of neighbours, found downwards.
__device__ inline double bessel_j(int order, double x) {
  if (order < 0 || x != x) return __builtin_nan("");
  const int stable = __builtin_fabs(x) < order ? int(__builtin_fabs(x)) : order;
  double result = raised(stable, x, __ocml_j0_f64(x), __ocml_j1_f64(x)), ratio = 0;
  for (long k = order + 16 + 6 * long(__builtin_sqrt(order)); stable < order && k > stable; --k) {
    ratio = x / (2.0 * k - x * ratio);
    if (k <= order) result *= ratio;
  }
  return result;
}

__device__ inline double bessel_y(int order, double x) {
  return order < 0 ? __builtin_nan("") : raised(order, x, __ocml_y0_f64(x), __ocml_y1_f64(x));
}

// Scaled by a power of two, so that no square overflows or vanishes.
template <class T>
__device__ T length(int count, const T* parts, bool is_inverse) {
  T largest = 0, sum = 0;
  for (int i = 0; i < count; ++i) largest = ::fmax(largest, ::fabs(parts[i]));
  if (__builtin_isinf(largest)) return is_inverse ? 0 : largest;
  int exponent;
  ::frexp(largest, &exponent);
  for (int i = 0; i < count; ++i) sum += ::ldexp(parts[i], -exponent) * ::ldexp(parts[i], -exponent);
  return is_inverse ? ::ldexp(1 / ::sqrt(sum), -exponent) : ::ldexp(::sqrt(sum), exponent);
}

template <class T>
__device__ T zero_like(T result, T sign) { return result == 0 ? ::copysign(T(0), sign) : result; }

}  // namespace device_math
}  // namespace hipify

// The names are in parentheses so that a project's macros leave them alone.
#define HIPIFY_MENDED(Result, name, parameters, ...)                 \
  __device__ inline Result(name) parameters HIPIFY_STAND_IN {        \
    using namespace hipify::device_math;                             \
    return __VA_ARGS__;                                              \
  }
#define HIPIFY_TO_LONG(Result, name, T, ...) \
  HIPIFY_MENDED(Result, name, (T x), hipify::scalar::to_integer<Result>(__VA_ARGS__, hipify::scalar::Rounding::rn))

// These give the other zero, lose the least numbers, or answer otherwise for NaN or for a negative argument.
#define HIPIFY_OF_THE_STANDARD(T, f, bits)                                                                  \
  HIPIFY_MENDED(T, expm1##f, (T x), x == 0 ? x : __ocml_expm1_##bits(x))                                    \
  HIPIFY_MENDED(T, log1p##f, (T x), ::fabs(x) < T(1e-20) ? x : __ocml_log1p_##bits(x))                      \
  HIPIFY_MENDED(int, ilogb##f, (T x), x != x ? -0x7fffffff - 1 : __ocml_ilogb_##bits(x))                    \
  HIPIFY_MENDED(T, scalbln##f, (T x, long n), ::ldexp(x, hipify::scalar::saturated<int>(n)))                \
  HIPIFY_TO_LONG(long, lrint##f, T, x) HIPIFY_TO_LONG(long long, llrint##f, T, x)                           \
  HIPIFY_TO_LONG(long, lround##f, T, ::round(x)) HIPIFY_TO_LONG(long long, llround##f, T, ::round(x))
#define HIPIFY_OF_CUDA(T, f, bits)                                                                          \
  HIPIFY_MENDED(T, sinpi##f, (T x), zero_like(__ocml_sinpi_##bits(x), x))                                   \
  HIPIFY_MENDED(T, cospi##f, (T x), zero_like(__ocml_cospi_##bits(x), T(1)))                                \
  HIPIFY_MENDED(void, sincospi##f, (T x, T* sine, T* cosine), *sine = (sinpi##f)(x), *cosine = (cospi##f)(x), void()) \
  HIPIFY_MENDED(T, normcdfinv##f, (T x), zero_like(__ocml_ncdfinv_##bits(x), T(1)))                         \
  HIPIFY_MENDED(T, j1##f, (T x), x == 0 ? x : __ocml_j1_##bits(x))                                          \
  HIPIFY_MENDED(T, jn##f, (int order, T x), T(bessel_j(order, x)))                                          \
  HIPIFY_MENDED(T, yn##f, (int order, T x), T(bessel_y(order, x)))                                          \
  HIPIFY_MENDED(T, cyl_bessel_i1##f, (T x), ::copysign(__ocml_i1_##bits(::fabs(x)), x))                     \
  HIPIFY_MENDED(T, norm##f, (int count, const T* parts), hipify::device_math::length(count, parts, false))  \
  HIPIFY_MENDED(T, rnorm##f, (int count, const T* parts), hipify::device_math::length(count, parts, true))

HIPIFY_OF_THE_STANDARD(double, , f64)
HIPIFY_OF_THE_STANDARD(float, f, f32)
HIPIFY_OF_THE_STANDARD(float, , f32)
HIPIFY_OF_CUDA(double, , f64)
HIPIFY_OF_CUDA(float, f, f32)

// HIP's is a float, with neither the digits nor the range of the standard's double.
HIPIFY_MENDED(double, pow, (float x, int n), ::pow(double(x), n))

// That of ROCm 6 loses digits next to the poles.
HIPIFY_MENDED(float, tgammaf, (float x), x < 0 ? float(__ocml_tgamma_f64(x)) : __ocml_tgamma_f32(x))
HIPIFY_MENDED(float, tgamma, (float x), (tgammaf)(x))

// HIP computes these for a float as doubles.
HIPIFY_MENDED(float, j0, (float x), (j0f)(x))
HIPIFY_MENDED(float, j1, (float x), (j1f)(x))
HIPIFY_MENDED(float, jn, (int order, float x), (jnf)(order, x))
HIPIFY_MENDED(float, y0, (float x), (y0f)(x))
HIPIFY_MENDED(float, y1, (float x), (y1f)(x))
HIPIFY_MENDED(float, yn, (int order, float x), (ynf)(order, x))
HIPIFY_MENDED(float, cyl_bessel_i0, (float x), (cyl_bessel_i0f)(x))
HIPIFY_MENDED(float, cyl_bessel_i1, (float x), (cyl_bessel_i1f)(x))

// HIP's __sad overflows, its __log2f takes a subnormal for 0, and its other two lack CUDA's shortcuts.
HIPIFY_MENDED(unsigned, __sad, (int x, int y, unsigned sum), sum + (x < y ? unsigned(y) - x : unsigned(x) - y))
HIPIFY_MENDED(float, __log2f, (float x), __builtin_log2f(x))
HIPIFY_MENDED(float, __powf, (float x, float y), __builtin_exp2f(y * __builtin_log2f(x)))
HIPIFY_MENDED(float, __fdividef, (float x, float y), ::fabs(y) > 8.50705917e37f ? x * ::copysign(0.f, y) : x / y)

#undef HIPIFY_MENDED
#undef HIPIFY_TO_LONG
#undef HIPIFY_OF_THE_STANDARD
#undef HIPIFY_OF_CUDA

namespace std {
using ::expm1; using ::expm1f; using ::log1p; using ::log1pf; using ::ilogb; using ::ilogbf; using ::pow;
using ::lrint; using ::lrintf; using ::llrint; using ::llrintf;
using ::lround; using ::lroundf; using ::llround; using ::llroundf;
using ::scalbln; using ::scalblnf; using ::tgamma; using ::tgammaf;
}  // namespace std
}

#endif
#endif
