#include <cuda_runtime.h>
#include <cstdio>

__device__ int total;
__global__ void add_one() { atomicAdd(&total, 1); }
namespace math {
template <class T, int N> __global__ void add(T times) { atomicAdd(&total, N * times); }
}  // namespace math
__global__ void show() { printf("%d\n", total); }

#define RUN(name, ...) add_##name<<<1, 2>>>(__VA_ARGS__)
#define SHAPE 2, 2

int main(int argc, char**) {
  add_one<<<1, 1>>>(); add_one<<<2, 1, 0>>>();
  if (argc) math::add<int, 3><<<dim3(1, 2), 4>>>(5); else RUN(one);
  RUN(one);
  add_one<<<SHAPE>>>();
  add_one<<<1, {2, 2}>>>();
  show<<<1, 1>>>();
  return cudaDeviceSynchronize();
}
