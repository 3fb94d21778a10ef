#include <cstdio>
#include <cuda/std/array>
#include <cuda/std/cstdint>
#include <cuda/std/limits>
#include <cuda/std/tuple>
#include <cuda/std/type_traits>
#include <cuda/std/utility>

__global__ void largest(int* out) {
  cuda::std::array<cuda::std::int32_t, 2> values{{3, cuda::std::numeric_limits<short>::max()}};
  static_assert(cuda::std::is_same<decltype(+values[0]), int>::value, "");
  auto both = cuda::std::make_tuple(values[0], cuda::std::make_pair(values[1], 1));
  *out = cuda::std::get<0>(both) + cuda::std::get<1>(both).first;
}

int main() {
  int* out;
  cudaMallocManaged(&out, sizeof *out);
  largest<<<1, 1>>>(out);
  cudaDeviceSynchronize();
  printf("%d\n", *out);
}
