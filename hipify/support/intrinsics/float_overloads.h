// CUDA's C++ overloads for float, of maths that HIP declares for double alone.
#ifndef HIPIFY_FLOAT_OVERLOADS_H
#define HIPIFY_FLOAT_OVERLOADS_H
#ifdef __HIPCC__

#include <hip/hip_runtime.h>

#include "device_math.h"
#include "preferred.h"

extern "C++" {
// Without these a float argument is computed, and returned, as a double.
#define HIPIFY_FLOAT_OVERLOAD(name) \
  __device__ inline float(name)(float x) HIPIFY_STAND_IN { return (name##f)(x); }
HIPIFY_FLOAT_OVERLOAD(rsqrt)
HIPIFY_FLOAT_OVERLOAD(rcbrt)
HIPIFY_FLOAT_OVERLOAD(sinpi)
HIPIFY_FLOAT_OVERLOAD(cospi)
HIPIFY_FLOAT_OVERLOAD(erfinv)
HIPIFY_FLOAT_OVERLOAD(erfcinv)
HIPIFY_FLOAT_OVERLOAD(erfcx)
HIPIFY_FLOAT_OVERLOAD(normcdf)
HIPIFY_FLOAT_OVERLOAD(normcdfinv)
#undef HIPIFY_FLOAT_OVERLOAD

__host__ __device__ inline float(exp10)(float x) HIPIFY_STAND_IN { return (exp10f)(x); }

__host__ __device__ inline void(sincos)(float x, float* sine, float* cosine) HIPIFY_STAND_IN {
  (sincosf)(x, sine, cosine);
}

__device__ inline void(sincospi)(float x, float* sine, float* cosine) HIPIFY_STAND_IN {
  (sincospif)(x, sine, cosine);
}
}

#endif
#endif
