#include "hip/hip_runtime.h"

__global__ void stage(int* out) {
  extern __shared__ int dynamic[] __attribute__((aligned(16)));
  __shared__ int total;
  total = dynamic[0];
  *out = total;
}
