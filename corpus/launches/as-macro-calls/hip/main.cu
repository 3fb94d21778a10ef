#include <hip/hip_runtime.h>
#include <cstdio>

__device__ int total;
__global__ void add_one() { atomicAdd(&total, 1); }
namespace math {
template <class T, int N> __global__ void add(T times) { atomicAdd(&total, N * times); }
}  // namespace math
__global__ void show() { printf("%d\n", total); }

#define RUN(name, ...) hipLaunchKernelGGL(add_##name, 1, 2, 0, 0, ##__VA_ARGS__)
#define SHAPE 2, 2

int main(int argc, char**) {
  hipLaunchKernelGGL(add_one, 1, 1, 0, 0); hipLaunchKernelGGL(add_one, 2, 1, 0, 0);
  if (argc) hipLaunchKernelGGL(HIP_KERNEL_NAME(math::add<int, 3>), dim3(1, 2), 4, 0, 0, 5); else RUN(one);
  RUN(one);
  add_one<<<SHAPE>>>();
  hipLaunchKernelGGL(add_one, 1, dim3(2, 2), 0, 0);
  hipLaunchKernelGGL(show, 1, 1, 0, 0);
  return hipDeviceSynchronize();
}
