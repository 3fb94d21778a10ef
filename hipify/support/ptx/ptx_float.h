// PTX's floating-point arithmetic. The approximate instructions are close to NVIDIA's, and not equal.
#ifndef HIPIFY_PTX_FLOAT_H
#define HIPIFY_PTX_FLOAT_H

#include "ptx.h"
#include "rounding.h"

#ifdef __HIPCC__
namespace hipify {
namespace ptx {

constexpr Modifiers dot_NaN = first_own_modifier;

namespace real {

// .ftz applies to single precision only.
template <class T>
HIPIFY_SCALAR T flushed(Modifiers m, T x) {
  const bool flush = m & dot_ftz && sizeof x == 4 && scalar::magnitude(x) < T(__FLT_MIN__);
  return !flush ? x : __builtin_signbit(x) ? T(-0.0) : T(0);
}

template <class T>
HIPIFY_SCALAR T finished(Modifiers m, T x) {
  return m & dot_sat ? scalar::within_unit(flushed(m, x)) : flushed(m, x);
}

#define HIPIFY_PTX_REAL(name, result)                        \
  template <class T>                                         \
  HIPIFY_SCALAR T name(Modifiers m, T a, T b = 0, T c = 0) { \
    a = flushed(m, a), b = flushed(m, b), c = flushed(m, c); \
    return finished<T>(m, result);                           \
  }

// .ftz also flushes a result that reaches the least normal number only by rounding as a subnormal.
// Doubling a and c doubles the result, which then shows that.
#define HIPIFY_PTX_UNDERFLOWING(name, result)                                     \
  HIPIFY_PTX_REAL(name##_once, result)                                            \
  template <class T>                                                              \
  HIPIFY_SCALAR T name(Modifiers m, T a, T b, T c = 0) {                          \
    const T x = name##_once(m, a, b, c);                                          \
    if (!(m & dot_ftz) || scalar::magnitude(x) != T(__FLT_MIN__)) return x;       \
    const T twice = name##_once(m, 2 * flushed(m, a), b, 2 * flushed(m, c));      \
    return scalar::magnitude(twice) < 2 * T(__FLT_MIN__) ? flushed(m, x / 2) : x; \
  }

// Of two zeros the negative one is the less.
template <class T>
HIPIFY_SCALAR T extreme(Modifiers m, bool largest, T a, T b) {
  if (a != a || b != b) return m & dot_NaN ? a + b : a != a ? b : a;
  return (a < b || (a == b && __builtin_signbit(a))) == largest ? b : a;
}

HIPIFY_PTX_REAL(add, scalar::rounded_sum(a, b, rounding(m)))
HIPIFY_PTX_REAL(subtract, scalar::rounded_sum(a, -b, rounding(m)))
HIPIFY_PTX_UNDERFLOWING(multiply, scalar::rounded_product(a, b, rounding(m)))
HIPIFY_PTX_UNDERFLOWING(multiply_add, scalar::rounded_fma(a, b, c, rounding(m)))
HIPIFY_PTX_UNDERFLOWING(divide, scalar::rounded_quotient(a, b, rounding(m)))
HIPIFY_PTX_REAL(reciprocal, scalar::rounded_quotient(T(1), a, rounding(m)))
HIPIFY_PTX_REAL(root, scalar::rounded_root(a, rounding(m)))
HIPIFY_PTX_REAL(reciprocal_root, 1 / scalar::square_root(a))
HIPIFY_PTX_REAL(absolute, scalar::magnitude(a))
HIPIFY_PTX_REAL(negate, -a)
HIPIFY_PTX_REAL(with_sign, __builtin_signbit(a) ? -scalar::magnitude(b) : scalar::magnitude(b))
HIPIFY_PTX_REAL(minimum, extreme(m, false, a, b))
HIPIFY_PTX_REAL(maximum, extreme(m, true, a, b))
HIPIFY_PTX_REAL(power_of_two, ::exp2f(a))
HIPIFY_PTX_REAL(logarithm, ::log2f(a))
HIPIFY_PTX_REAL(sine, ::sinf(a))
HIPIFY_PTX_REAL(cosine, ::cosf(a))
HIPIFY_PTX_REAL(hyperbolic_tangent, ::tanhf(a))

}  // namespace real

HIPIFY_PTX_FLOATS(HIPIFY_PTX_DEFINE, add_, real::add)
HIPIFY_PTX_FLOATS(HIPIFY_PTX_DEFINE, sub_, real::subtract)
HIPIFY_PTX_FLOATS(HIPIFY_PTX_DEFINE, mul_, real::multiply)
HIPIFY_PTX_FLOATS(HIPIFY_PTX_DEFINE, fma_, real::multiply_add)
HIPIFY_PTX_FLOATS(HIPIFY_PTX_DEFINE, mad_, real::multiply_add)
HIPIFY_PTX_FLOATS(HIPIFY_PTX_DEFINE, div_, real::divide)
HIPIFY_PTX_FLOATS(HIPIFY_PTX_DEFINE, rcp_, real::reciprocal)
HIPIFY_PTX_FLOATS(HIPIFY_PTX_DEFINE, sqrt_, real::root)
HIPIFY_PTX_FLOATS(HIPIFY_PTX_DEFINE, abs_, real::absolute)
HIPIFY_PTX_FLOATS(HIPIFY_PTX_DEFINE, neg_, real::negate)
HIPIFY_PTX_FLOATS(HIPIFY_PTX_DEFINE, copysign_, real::with_sign)
HIPIFY_PTX_FLOATS(HIPIFY_PTX_DEFINE, min_, real::minimum)
HIPIFY_PTX_FLOATS(HIPIFY_PTX_DEFINE, max_, real::maximum)
HIPIFY_PTX_FLOATS(HIPIFY_PTX_DEFINE, rsqrt_approx_, real::reciprocal_root)
HIPIFY_PTX_DEFINE(div_approx_f32, real::divide<float>)
HIPIFY_PTX_DEFINE(div_full_f32, real::divide<float>)
HIPIFY_PTX_DEFINE(rcp_approx_f32, real::reciprocal<float>)
HIPIFY_PTX_DEFINE(sqrt_approx_f32, real::root<float>)
HIPIFY_PTX_DEFINE(ex2_approx_f32, real::power_of_two<float>)
HIPIFY_PTX_DEFINE(lg2_approx_f32, real::logarithm<float>)
HIPIFY_PTX_DEFINE(sin_approx_f32, real::sine<float>)
HIPIFY_PTX_DEFINE(cos_approx_f32, real::cosine<float>)
HIPIFY_PTX_DEFINE(tanh_approx_f32, real::hyperbolic_tangent<float>)

}  // namespace ptx
}  // namespace hipify
#endif
#endif
