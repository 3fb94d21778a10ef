// PTX's arithmetic on half and bfloat16, single and in pairs.
#ifndef HIPIFY_PTX_HALF_H
#define HIPIFY_PTX_HALF_H

#include "half_math.h"
#include "ptx_float.h"

#ifdef __HIPCC__
namespace hipify {
namespace ptx {
namespace narrow {

// In a result, x, y and z are the bits of one lane of the sources.
#define HIPIFY_PTX_NARROW(name, result)                                                \
  template <class F, class Bits>                                                       \
  HIPIFY_SCALAR Bits name(Modifiers m, Bits a, Bits b = 0, Bits c = 0) {               \
    typedef scalar::HalfMath<F> M;                                                     \
    const auto lane = [m](uint16_t x, uint16_t y, uint16_t z) -> uint16_t {            \
      const uint16_t plain = ((void)y, (void)z, (result));                             \
      return m & dot_sat ? M::saturate(plain) : m & dot_relu ? M::relu(plain) : plain; \
    };                                                                                 \
    return scalar::each_half(lane, a, b, c);                                           \
  }

HIPIFY_PTX_NARROW(add, M::add(x, y))
HIPIFY_PTX_NARROW(subtract, M::sub(x, y))
HIPIFY_PTX_NARROW(multiply, M::mul(x, y))
HIPIFY_PTX_NARROW(multiply_add, M::multiply_add(x, y, z))
HIPIFY_PTX_NARROW(negate, x ^ F::sign)
HIPIFY_PTX_NARROW(absolute, x & ~F::sign)
HIPIFY_PTX_NARROW(minimum, m & dot_NaN ? M::extreme_or_nan(false, x, y) : M::extreme(false, x, y))
HIPIFY_PTX_NARROW(maximum, m & dot_NaN ? M::extreme_or_nan(true, x, y) : M::extreme(true, x, y))
HIPIFY_PTX_NARROW(power_of_two, F::nearest(real::power_of_two(m, F::value(x))))
HIPIFY_PTX_NARROW(hyperbolic_tangent, M::tangent(x))

}  // namespace narrow

#define HIPIFY_PTX_HALVES(stem, function)                                     \
  HIPIFY_PTX_DEFINE(stem##f16, narrow::function<scalar::Half, uint16_t>)      \
  HIPIFY_PTX_DEFINE(stem##f16x2, narrow::function<scalar::Half, uint32_t>)    \
  HIPIFY_PTX_DEFINE(stem##bf16, narrow::function<scalar::Bfloat16, uint16_t>) \
  HIPIFY_PTX_DEFINE(stem##bf16x2, narrow::function<scalar::Bfloat16, uint32_t>)

HIPIFY_PTX_HALVES(add_, add)
HIPIFY_PTX_HALVES(sub_, subtract)
HIPIFY_PTX_HALVES(mul_, multiply)
HIPIFY_PTX_HALVES(fma_, multiply_add)
HIPIFY_PTX_HALVES(neg_, negate)
HIPIFY_PTX_HALVES(abs_, absolute)
HIPIFY_PTX_HALVES(min_, minimum)
HIPIFY_PTX_HALVES(max_, maximum)
HIPIFY_PTX_HALVES(ex2_approx_, power_of_two)
HIPIFY_PTX_HALVES(tanh_approx_, hyperbolic_tangent)

}  // namespace ptx
}  // namespace hipify
#endif
#endif
