// Fills three numbers.

#include "hip/hip_runtime.h"
#include <cstdio>
#include "kernels.cuh"

int main() {
  int* out;
  hipMallocManaged(&out, 3 * sizeof(int));
  fill<<<1, 3>>>(out);
  hipDeviceSynchronize();
  std::printf("%d %d %d\n", out[0], out[1], out[2]);
}
