#include "hipify_support/complex_numbers.h"
#include "hipify_support/preferred.h"
#include "hipify_support/vector_operators.h"
#include "hip/hip_runtime.h"
#include <cstdio>
#include <hip/hip_complex.h>

// The reciprocal of a complex number, which is not per component.
__host__ __device__ hipComplex operator/(float a, hipComplex b) { return hipifyCdivf(make_hipComplex(a, 0), b); } HIPIFY_FORWARD_LEFT(/, float, float2)

// Per component, as HIP's is.
__host__ __device__ float2 operator*(float2 a, float b) { return make_float2(a.x * b, a.y * b); }

// Adds to the real part alone.
template <class T>
__host__ __device__ double2 HIPIFY_PREFERRED operator+(double2 a, T b) {
  return make_double2(a.x + b, a.y);
}

int main() {
  hipComplex z = 2 / make_hipComplex(0, 1) * 3;
  printf("%g %g %g\n", z.x, z.y, (make_double2(1, 1) + 1).y);
}
