#include "hipify_support/last_error.h"
#include "hip/hip_runtime.h"
#include <cstdio>

__global__ void fill(int* out) { out[threadIdx.x] = 1; }

int main() {
  int* out;
  hipMalloc(&out, 4096 * sizeof *out);
  fill<<<1, 4096>>>(out);
  printf("synchronize %d\n", hipDeviceSynchronize() == hipSuccess);
  printf("peek %d\n", hipPeekAtLastError() == hipSuccess);
  printf("get %d\n", hipGetLastError() == hipSuccess);
  printf("get again %d\n", hipGetLastError() == hipSuccess);
}
