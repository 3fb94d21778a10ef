#include <cstdio>

__global__ void align(unsigned* out) {
  unsigned a = 0x80ff017f + out[0], b = 0x7f0102f0;
  bool from_a;
  out[0] = __vaddss4(a, b) ^ __vsubus2(a, b);
  out[1] = __vcmpgts4(a, b) & __vavgu4(a, b);
  out[2] = __vsadu4(a, b);
  out[3] = __dp4a(int(a), int(b), 1) + __dp2a_hi(a, b, 2u);
  out[4] = __dp4a(make_char4(1, -2, 3, -4), make_char4(5, 6, 7, 8), 0);
  out[5] = __viaddmax_s16x2_relu(a, b, 3) + __vimax3_s32(a, b, 0);
  out[6] = __vibmin_u32(a, b, &from_a);
  out[7] = from_a;
}

int main() {
  unsigned* data;
  cudaMalloc(&data, 8 * sizeof(unsigned));
  cudaMemset(data, 0, 8 * sizeof(unsigned));
  align<<<1, 1>>>(data);
  unsigned result[8];
  cudaMemcpy(result, data, sizeof result, cudaMemcpyDeviceToHost);
  for (unsigned value : result) printf("%x\n", value);
}
