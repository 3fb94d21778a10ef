#include "hipify_support/float_overloads.h"
#include "hipify_support/global_math.h"
#include "hipify_support/host_math.h"
#include "hip/hip_runtime.h"
#include <cstdio>

__host__ __device__ float unit(float x) { return x * rsqrtf(x * x); }

int main() {
  double sine, cosine;
  sincospi(0.5, &sine, &cosine);
  printf("%.4f %.4f %.4f %.4f\n", unit(3), sinpif(0.25f), erfinv(0.5), normcdff(1));
  printf("%.1f %.1f %d\n", sine, fabs(cosine), isnan(sine) ? 1 : 0);
}
