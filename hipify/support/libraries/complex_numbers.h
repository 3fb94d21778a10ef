// cuComplex's magnitude and quotient. HIP's square their operands, which overflows or gives 0 long before the result does.
#ifndef HIPIFY_COMPLEX_NUMBERS_H
#define HIPIFY_COMPLEX_NUMBERS_H
#include "platform.h"
#if defined(__HIPCC__) || defined(__HIP_PLATFORM_AMD__)

#include <hip/hip_runtime.h>

#include <hip/hip_complex.h>
#include <math.h>

#define HIPIFY_SCALED_COMPLEX(f, Real, Complex)                                          \
  __host__ __device__ static inline Real hipifyCabs##f(Complex z) {                      \
    return z.x != z.x || z.y != z.y ? z.x + z.y : hypot##f(z.x, z.y);                    \
  }                                                                                      \
  __host__ __device__ static inline Complex hipifyCdiv##f(Complex p, Complex q) {        \
    const Real scale = 1 / (fabs##f(q.x) + fabs##f(q.y));                                \
    const Real a = p.x * scale, b = p.y * scale, c = q.x * scale, d = q.y * scale;       \
    const Real inverse_norm = 1 / (c * c + d * d);                                       \
    return make_##Complex((a * c + b * d) * inverse_norm, (b * c - a * d) * inverse_norm); \
  }

HIPIFY_SCALED_COMPLEX(f, float, hipFloatComplex)
HIPIFY_SCALED_COMPLEX(, double, hipDoubleComplex)

#endif
#endif
