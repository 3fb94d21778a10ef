// The maths that nvcc supplies to host code, and HIP to device code alone.
#ifndef HIPIFY_HOST_MATH_H
#define HIPIFY_HOST_MATH_H
#ifdef __HIPCC__

#include <hip/hip_runtime.h>
#include <math.h>

#include "preferred.h"

extern "C++" {
namespace hipify {
namespace host_math {

constexpr long double pi = 3.14159265358979323846264338327950288L;
constexpr long double root_two = 1.41421356237309504880168872420969808L;

// Reduced first, so that whole and half arguments give exact results.
inline double sine_pi(double x) {
  const double turn = ::remainder(x, 2.0);
  const double folded = ::fabs(turn) > 0.5 ? ::copysign(1.0, turn) - turn : turn;
  return folded == 0 ? ::copysign(0.0, x) : static_cast<double>(::sinl(pi * folded));
}

inline double cosine_pi(double x) {
  return static_cast<double>(::sinl(pi * (0.5L - ::fabs(::remainder(x, 2.0)))));
}

// Solves erfc(y) = tail for a tail in (0, 1]. log(erfc) is concave, so Newton's steps fall straight to it.
inline long double solve_erfc(long double tail) {
  long double y = ::sqrtl(-::logl(tail));
  for (int step = 0; step < 10; ++step) {
    const long double value = ::erfcl(y);
    y += ::logl(value / tail) * value * ::expl(y * y) * ::sqrtl(pi) / 2;
  }
  return y;
}

// Solves erf(y) = x for |x| <= 0.5, where 1 - x would lose x's digits.
inline long double solve_erf(long double x) {
  long double y = x;
  for (int step = 0; step < 8 && x != 0; ++step) y -= (::erfl(y) - x) * ::expl(y * y) * ::sqrtl(pi) / 2;
  return y;
}

inline long double inverse_erfc(long double x) {
  if (x == 0 || x == 2) return x == 0 ? HUGE_VALL : -HUGE_VALL;
  if (!(x > 0 && x < 2)) return NAN;
  return x < 0.5 ? solve_erfc(x) : x > 1.5 ? -solve_erfc(2 - x) : solve_erf(1 - x);
}

inline long double inverse_erf(long double x) {
  return ::fabsl(x) <= 0.5 ? solve_erf(x) : x > 0 ? inverse_erfc(1 - x) : -inverse_erfc(1 + x);
}

inline long double scaled_erfc(long double x) {
  if (!(x > 25)) return ::expl(x * x) * ::erfcl(x);
  long double sum = 1, term = 1;  // The asymptotic series, before exp overflows.
  for (int n = 1; n < 12; ++n) sum += term *= -(2 * n - 1) / (2 * x * x);
  return sum / (x * ::sqrtl(pi));
}

}  // namespace host_math
}  // namespace hipify

// Stand-ins, because newer C libraries declare some of these names too.
#define HIPIFY_HOST_MATH(name, value)                                                             \
  __host__ inline double(name)(double x) HIPIFY_STAND_IN { return static_cast<double>(value); }   \
  __host__ inline float(name##f)(float x) HIPIFY_STAND_IN { return static_cast<float>((name)(double{x})); } \
  __host__ inline float(name)(float x) HIPIFY_STAND_IN { return (name##f)(x); }

HIPIFY_HOST_MATH(rsqrt, 1 / ::sqrt(x))
HIPIFY_HOST_MATH(rcbrt, 1 / ::cbrtl(x))
HIPIFY_HOST_MATH(sinpi, hipify::host_math::sine_pi(x))
HIPIFY_HOST_MATH(cospi, hipify::host_math::cosine_pi(x))
HIPIFY_HOST_MATH(erfinv, hipify::host_math::inverse_erf(x))
HIPIFY_HOST_MATH(erfcinv, hipify::host_math::inverse_erfc(x))
HIPIFY_HOST_MATH(erfcx, hipify::host_math::scaled_erfc(x))
HIPIFY_HOST_MATH(normcdf, ::erfcl(-x / hipify::host_math::root_two) / 2)
HIPIFY_HOST_MATH(normcdfinv, -hipify::host_math::root_two * hipify::host_math::inverse_erfc(2.0L * x))
#undef HIPIFY_HOST_MATH

#define HIPIFY_SINE_AND_COSINE(name, T)                                   \
  __host__ inline void(name)(T x, T* sine, T* cosine) HIPIFY_STAND_IN {   \
    *sine = static_cast<T>(hipify::host_math::sine_pi(x));                \
    *cosine = static_cast<T>(hipify::host_math::cosine_pi(x));            \
  }

HIPIFY_SINE_AND_COSINE(sincospi, double)
HIPIFY_SINE_AND_COSINE(sincospi, float)
HIPIFY_SINE_AND_COSINE(sincospif, float)
#undef HIPIFY_SINE_AND_COSINE
}

#endif
#endif
