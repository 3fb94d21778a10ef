#include <cstdio>
#include <cuComplex.h>

// The reciprocal of a complex number, which is not per component.
__host__ __device__ cuComplex operator/(float a, cuComplex b) { return cuCdivf(make_cuComplex(a, 0), b); }

// Per component, as HIP's is.
__host__ __device__ float2 operator*(float2 a, float b) { return make_float2(a.x * b, a.y * b); }

// Adds to the real part alone.
template <class T>
__host__ __device__ double2 operator+(double2 a, T b) {
  return make_double2(a.x + b, a.y);
}

int main() {
  cuComplex z = 2 / make_cuComplex(0, 1) * 3;
  printf("%g %g %g\n", z.x, z.y, (make_double2(1, 1) + 1).y);
}
