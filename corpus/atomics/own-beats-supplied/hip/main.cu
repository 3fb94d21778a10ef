#include "hipify_support/atomics.h"
#include "hipify_support/preferred.h"
#include "hip/hip_runtime.h"
#include <cstdio>
#include <type_traits>

__device__ inline void atomicSub_block(unsigned long long* address, unsigned long long value) {
  atomicAdd_block(address, -value);
}

#define DEFINE_MIN(T) __device__ inline T HIPIFY_PREFERRED atomicMin(T* address, T value) { return *address = value; }
DEFINE_MIN(double)

__global__ void lower(double* level, unsigned long long* count, int* few) {
  static_assert(std::is_void<decltype(atomicSub_block(count, 1))>::value, "the project's returns nothing");
  atomicSub_block(count, atomicSub_block(few, 1));
  atomicMin(level, 1.0);
}

int main() {
  double* level;
  hipMallocManaged(&level, 3 * sizeof *level);
  unsigned long long* count = reinterpret_cast<unsigned long long*>(level + 1);
  int* few = reinterpret_cast<int*>(level + 2);
  *level = 0.5, *count = 100, *few = 7;
  lower<<<1, 1>>>(level, count, few);
  hipDeviceSynchronize();
  printf("%g %llu %d\n", *level, *count, *few);
}
