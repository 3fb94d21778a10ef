#include <cstdio>

__global__ void bounds(float* out) {
  float third = 1.0f / 3 + out[0];
  out[0] = __fadd_rn(__fmul_rn(third, 3), -1);
  out[1] = __fdiv_rd(1, 3), out[2] = __fdiv_ru(1, 3);
  out[3] = __fsqrt_rn(third), out[4] = __fmaf_rz(third, third, third);
  out[5] = __dadd_ru(1, 1e-30) - 1;
  out[6] = __dmul_rd(third, 0.1) - __dmul_ru(third, 0.1);
}

int main() {
  float* data;
  cudaMalloc(&data, 7 * sizeof(float));
  cudaMemset(data, 0, 7 * sizeof(float));
  bounds<<<1, 1>>>(data);
  float result[7];
  cudaMemcpy(result, data, sizeof result, cudaMemcpyDeviceToHost);
  for (float value : result) printf("%a\n", value);
}
