#include "hipify_support/last_error.h"
#include "hip/hip_runtime.h"
#include <cassert>

__global__ void fill(int* out) { out[threadIdx.x] = 1; }

int main() {
  int* out;
  hipMalloc(&out, 4096 * sizeof *out);
  fill<<<1, 4096>>>(out);
  assert(hipDeviceSynchronize() == hipSuccess);
  assert(hipPeekAtLastError() != hipSuccess);
  assert(hipGetLastError() != hipSuccess);
  assert(hipGetLastError() == hipSuccess);
}
