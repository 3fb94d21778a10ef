#include <cuda/functional>
#include <cmath>
#include <cstdio>

template <class Function>
__global__ void apply(Function function, float a, float b) {
  printf("%g %g %g %g\n", cuda::maximum<float>{}(a, b), cuda::minimum<>{}(a, b), cuda::maximum<>{}(2, 2.5), function(a));
}

int main() {
  auto twice = cuda::proclaim_return_type<float>([] __device__(float x) { return 2 * x; });
  apply<<<1, 1>>>(twice, 1, -3);
  apply<<<1, 1>>>(twice, 1, NAN);
  apply<<<1, 1>>>(twice, NAN, 1);
  cudaDeviceSynchronize();
  printf("%d\n", cuda::minimum<int>{}(4, 7));
}
