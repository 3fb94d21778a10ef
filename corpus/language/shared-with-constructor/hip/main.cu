#include "hipify_support/shared_storage.h"
#include "hip/hip_runtime.h"
#include <cstdio>

struct Counter {
  int count;
  __device__ Counter() : count(0) {}
};

struct Plain {
  int count;
  __device__ Plain() {}
};

__global__ void gather(int* out) {
  HIPIFY_SHARED(origin, dim3);
  HIPIFY_SHARED(counters, Counter[2][4]);
  __shared__ Plain plain;
  origin = dim3(5, 6);
  counters[1][3].count = plain.count = 7;
  *out = origin.y * counters[1][3].count + plain.count;
}

int main() {
  int* out;
  hipMallocManaged(&out, sizeof *out);
  gather<<<1, 1>>>(out);
  hipDeviceSynchronize();
  printf("%d\n", *out);
}
