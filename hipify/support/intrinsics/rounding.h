// Arithmetic with a stated rounding mode, which is never fused with its neighbours.
// A directed result is the nearest one, moved by a step when the exact error points that way.
#ifndef HIPIFY_ROUNDING_H
#define HIPIFY_ROUNDING_H

#include "conversion.h"

#ifdef HIPIFY_HAS_SCALAR
#include <math.h>

namespace hipify {
namespace scalar {

#define HIPIFY_FLOAT_BUILTINS(Float, suffix)                                                         \
  HIPIFY_SCALAR Float fused(Float a, Float b, Float c) { return __builtin_fma##suffix(a, b, c); }    \
  HIPIFY_SCALAR Float square_root(Float x) { return __builtin_sqrt##suffix(x); }                     \
  HIPIFY_SCALAR Float magnitude(Float x) { return __builtin_fabs##suffix(x); }                       \
  HIPIFY_SCALAR Float scaled(Float x, int exponent) { return __builtin_ldexp##suffix(x, exponent); } \
  HIPIFY_SCALAR Float fraction(Float x, int* exponent) { return __builtin_frexp##suffix(x, exponent); }

HIPIFY_FLOAT_BUILTINS(float, f)
HIPIFY_FLOAT_BUILTINS(double, )

template <class T>
HIPIFY_SCALAR bool is_finite(T x) {
  return __builtin_isfinite(x);
}

// The neighbour of `x` on the side that the sign of `direction` names.
template <class T>
HIPIFY_SCALAR T next(T x, T direction) {
  const bool outwards = (direction < 0) == bool(__builtin_signbit(x));
  return bit_cast<T>(outwards ? bits_of(x) + 1 : bits_of(x) - 1);
}

// `error` has the sign of the exact result less `nearest`.
template <class T>
HIPIFY_SCALAR T directed(T nearest, T error, Rounding mode) {
  if (mode == Rounding::rz) mode = __builtin_signbit(nearest) ? Rounding::ru : Rounding::rd;
  return (mode == Rounding::ru ? error > 0 : error < 0) ? next(nearest, error) : nearest;
}

template <class T>
HIPIFY_SCALAR T nearest_sum(T a, T b) {
  return opaque(opaque(a) + opaque(b));
}

template <class T>
HIPIFY_SCALAR T sum_error(T a, T b, T sum) {
  return magnitude(a) < magnitude(b) ? a - opaque(sum - b) : b - opaque(sum - a);
}

// Has the sign of a * b + c - result. The terms are scaled first, so that no part of it underflows.
template <class T>
HIPIFY_SCALAR T fused_error(T a, T b, T c, T result) {
  if (!is_finite(a) || !is_finite(b) || !is_finite(c) || a == 0 || b == 0) return 0;
  if (!is_finite(result)) return -result;
  int exponent_a, exponent_b, exponent_c;
  a = fraction(a, &exponent_a);
  b = fraction(b, &exponent_b);
  c = fraction(c, &exponent_c);
  constexpr int far = 2 * std::numeric_limits<T>::digits + 4;
  const int exponent = exponent_a + exponent_b, gap = exponent_c - exponent;
  const T product = opaque(a * b);
  if (c != 0 && gap > far) return product;
  // Exact addition keeps the terms from overlapping, so the largest one that is left gives the sign.
  T terms[] = {fused(a, b, -product), product, scaled(c, greater(gap, -far)), -scaled(result, -exponent)};
  for (int added = 2; added < 4; ++added)
    for (int i = 0; i < added; ++i) {
      const T sum = nearest_sum(terms[added], terms[i]);
      terms[i] = sum_error(terms[added], terms[i], sum);
      terms[added] = sum;
    }
  return terms[3] != 0 ? terms[3] : terms[2] != 0 ? terms[2] : terms[1] != 0 ? terms[1] : terms[0];
}

template <class T>
HIPIFY_SCALAR T rounded_sum(T a, T b, Rounding mode) {
  // Downwards is the mirror of upwards, which also gives x - x its negative zero.
  const T mirror = mode == Rounding::rd ? -1 : 1;
  const T sum = nearest_sum(mirror * a, mirror * b);
  if (mode == Rounding::rn) return sum;
  return directed(mirror * sum, mirror * sum_error(mirror * a, mirror * b, sum), mode);
}

template <class T>
HIPIFY_SCALAR T rounded_fma(T a, T b, T c, Rounding mode) {
  if (mode == Rounding::rn) return fused(a, b, c);
  const T result = mode == Rounding::rd ? -opaque(fused(-a, b, -c)) : opaque(fused(a, b, c));
  return directed(result, fused_error(a, b, c, result), mode);
}

template <class T>
HIPIFY_SCALAR T rounded_product(T a, T b, Rounding mode) {
  const T product = opaque(opaque(a) * opaque(b));
  if (mode == Rounding::rn || !is_finite(a) || !is_finite(b)) return product;
  int exponent_a, exponent_b;
  a = fraction(a, &exponent_a);
  b = fraction(b, &exponent_b);
  return directed(product, fused(a, b, -scaled(product, -exponent_a - exponent_b)), mode);
}

template <class T>
HIPIFY_SCALAR T rounded_quotient(T a, T b, Rounding mode) {
  const T quotient = a / b;
  if (mode == Rounding::rn || !is_finite(a) || !is_finite(b) || b == 0) return quotient;
  int exponent_a, exponent_b;
  a = fraction(a, &exponent_a);
  b = fraction(b, &exponent_b);
  const T remainder = fused(-scaled(quotient, exponent_b - exponent_a), b, a);
  return directed(quotient, b < 0 ? -remainder : remainder, mode);
}

template <class T>
HIPIFY_SCALAR T rounded_root(T x, Rounding mode) {
  const T root = square_root(x);
  if (mode == Rounding::rn || !is_finite(root)) return root;
  int exponent;
  const T part = fraction(root, &exponent);
  return directed(root, fused(-part, part, scaled(x, -2 * exponent)), mode);
}

}  // namespace scalar

#define HIPIFY_ROUNDED_UNFUSED(mode, p, T)                                                               \
  HIPIFY_SCALAR T p##add_##mode(T a, T b) { return scalar::rounded_sum(a, b, scalar::Rounding::mode); }  \
  HIPIFY_SCALAR T p##sub_##mode(T a, T b) { return scalar::rounded_sum(a, -b, scalar::Rounding::mode); } \
  HIPIFY_SCALAR T p##mul_##mode(T a, T b) { return scalar::rounded_product(a, b, scalar::Rounding::mode); }
#define HIPIFY_ROUNDED_QUOTIENT(mode, p, T)                                                                  \
  HIPIFY_SCALAR T p##div_##mode(T a, T b) { return scalar::rounded_quotient(a, b, scalar::Rounding::mode); } \
  HIPIFY_SCALAR T p##rcp_##mode(T x) { return p##div_##mode(1, x); }
#define HIPIFY_ROUNDED_ROOT(mode, p, T) \
  HIPIFY_SCALAR T p##sqrt_##mode(T x) { return scalar::rounded_root(x, scalar::Rounding::mode); }
#define HIPIFY_ROUNDED_FMA(mode, name, T) \
  HIPIFY_SCALAR T name##_##mode(T a, T b, T c) { return scalar::rounded_fma(a, b, c, scalar::Rounding::mode); }

HIPIFY_EACH_ROUNDING(HIPIFY_ROUNDED_UNFUSED, f, float)
HIPIFY_EACH_ROUNDING(HIPIFY_ROUNDED_UNFUSED, d, double)
HIPIFY_EACH_DIRECTION(HIPIFY_ROUNDED_QUOTIENT, f, float)
HIPIFY_EACH_DIRECTION(HIPIFY_ROUNDED_QUOTIENT, d, double)
HIPIFY_EACH_ROUNDING(HIPIFY_ROUNDED_ROOT, f, float)
HIPIFY_EACH_DIRECTION(HIPIFY_ROUNDED_ROOT, d, double)
HIPIFY_EACH_DIRECTION(HIPIFY_ROUNDED_FMA, fmaf, float)
HIPIFY_EACH_ROUNDING(HIPIFY_ROUNDED_FMA, fmaf_ieee, float)
HIPIFY_EACH_DIRECTION(HIPIFY_ROUNDED_FMA, fma, double)

// HIP's is the approximate instruction.
HIPIFY_SCALAR float frsqrt_rn(float x) { return float(1 / __builtin_sqrt(x)); }

HIPIFY_SCALAR float approximate_tanhf(float x) { return ::tanhf(x); }

}  // namespace hipify
#endif
#endif
