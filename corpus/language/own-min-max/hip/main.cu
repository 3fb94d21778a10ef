#include "hipify_support/min_max.h"
#include "hipify_support/preferred.h"
#include "hip/hip_runtime.h"
#include <cstdio>

struct Cost {
  int value;
  __host__ __device__ bool operator<(Cost other) const { return value < other.value; }
};

template <class T>
__host__ __device__ T HIPIFY_PREFERRED max(T a, T b) {
  return a < b ? b : a;
}

__host__ __device__ Cost min(Cost a, Cost b) { return a < b ? a : b; }

__global__ void pick(int* out) { *out = max(Cost{3}, Cost{4}).value * 10 + min(Cost{3}, Cost{4}).value; }

int main() {
  int* out;
  hipMallocManaged(&out, sizeof *out);
  pick<<<1, 1>>>(out);
  hipDeviceSynchronize();
  printf("%d %g\n", *out, max(0.25, 0.5));
}
