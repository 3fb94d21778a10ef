#include "hipify_support/clocks.h"
#include "hipify_support/shifts.h"
#include "hip/hip_runtime.h"
#include <cstdint>
#include <cstdio>

#define LOW_BITS(n) ((1u << HIPIFY_SHIFT_COUNT((n))) - 1)

__device__ unsigned joined(unsigned high, unsigned low, int n) { return high << HIPIFY_SHIFT_COUNT((32 - n)) | low >> n; }

__global__ void shifts(int whole, int none) {
  const int lane = threadIdx.x % 32;
  if (threadIdx.x != 0 && threadIdx.x != 33) return;
  const unsigned below = 0xffffffffu >> HIPIFY_SHIFT_COUNT((32 - lane)), own = 1u << HIPIFY_SHIFT_COUNT(threadIdx.x);
  const unsigned bit = 1u << lane, few = (1u << (whole & 7)) - 1;  // These stay below 32.
  if (threadIdx.x == none % 64) printf("%x %x %x %x ", below, own, bit, few);
  if (threadIdx.x == none % 64) printf("%x %x %llx\n", LOW_BITS(whole), joined(5, 8, none / 64), ~0ull << HIPIFY_SHIFT_COUNT(2 * whole));
}

__global__ void histogram(int one) {
  __shared__ int step;
  extern __shared__ char raw[] __attribute__((aligned(16)));
  unsigned long long* bins = reinterpret_cast<unsigned long long*>(raw);
  if (threadIdx.x == 0) step = one, bins[0] = 0;
  __syncthreads();
  atomicAdd(bins, step);
  __syncthreads();
  if (threadIdx.x == 0) printf("%llu at %d\n", bins[0], int(reinterpret_cast<uintptr_t>(raw + one - 1) % 16));
}

__global__ void linger(long long cycles) {
  const long long start = clock64();
  while (clock64() - start < cycles) {}
  printf("waited\n");
}

int main() {
  for (int thread : {0, 33}) shifts<<<1, 64>>>(32, thread), hipDeviceSynchronize();
  histogram<<<1, 64, 8>>>(1);
  hipDeviceSynchronize();
  linger<<<1, 1>>>(1100000);
  return hipDeviceSynchronize() != hipSuccess;
}
