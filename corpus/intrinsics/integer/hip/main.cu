#include "hipify_support/integer.h"
#include "hip/hip_runtime.h"
#include <cstdio>
#include <cstdint>

__global__ void bits(int* out) {
  unsigned word = 0x00f0f0f1 + out[0];
  uint64_t wide = uint64_t(word) << 32;
  out[0] = hipify::popc(word) - 33 < 0;
  out[1] = (hipify::popcll(wide) - 65) / 2;
  out[2] = hipify::umul24(word, 0xffffff) >> 28;
  out[3] = hipify::ffsll(wide);
  out[4] = hipify::fns(word, 0, 3);
}

int main() {
  int* data;
  hipMalloc(&data, 5 * sizeof(int));
  hipMemset(data, 0, 5 * sizeof(int));
  bits<<<1, 1>>>(data);
  int result[5];
  hipMemcpy(result, data, sizeof result, hipMemcpyDeviceToHost);
  for (int value : result) printf("%d\n", value);
}
