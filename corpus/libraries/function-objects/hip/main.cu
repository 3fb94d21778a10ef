#include "hip/hip_runtime.h"
#include "hipify_support/cuda_functional.h"
#include <cmath>
#include <cstdio>

template <class Function>
__global__ void apply(Function function, float a, float b) {
  printf("%g %g %g %g\n", hipify::maximum<float>{}(a, b), hipify::minimum<>{}(a, b), hipify::maximum<>{}(2, 2.5), function(a));
}

int main() {
  auto twice = hipify::proclaim_return_type<float>([] __device__(float x) { return 2 * x; });
  apply<<<1, 1>>>(twice, 1, -3);
  apply<<<1, 1>>>(twice, 1, NAN);
  apply<<<1, 1>>>(twice, NAN, 1);
  hipDeviceSynchronize();
  printf("%d\n", hipify::minimum<int>{}(4, 7));
}
