#include <cstdio>
#include <cstdint>

__global__ void bits(int* out) {
  unsigned word = 0x00f0f0f1 + out[0];
  uint64_t wide = uint64_t(word) << 32;
  out[0] = __popc(word) - 33 < 0;
  out[1] = (__popcll(wide) - 65) / 2;
  out[2] = __umul24(word, 0xffffff) >> 28;
  out[3] = __ffsll(wide);
  out[4] = __fns(word, 0, 3);
}

int main() {
  int* data;
  cudaMalloc(&data, 5 * sizeof(int));
  cudaMemset(data, 0, 5 * sizeof(int));
  bits<<<1, 1>>>(data);
  int result[5];
  cudaMemcpy(result, data, sizeof result, cudaMemcpyDeviceToHost);
  for (int value : result) printf("%d\n", value);
}
