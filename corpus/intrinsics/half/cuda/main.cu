#include <cstdio>
#include <cuda_fp16.h>

__global__ void narrow(int* out) {
  half value = __float2half(-2.5f + out[0]), not_a_number = __ushort_as_half(0x7fff);
  half2 pair = __floats2half2_rn(1, 2), other = __floats2half2_rn(1, 3);
  out[0] = __half2int_rd(value);
  out[1] = __half_as_ushort(__int2half_ru(2049));
  out[2] = __hne(value, not_a_number) + 2 * (value <= not_a_number) + 4 * (pair != other);
  out[3] = __hisinf(__hneg(__ushort_as_half(0x7c00)));
  out[4] = __hgt2_mask(__hmax2(pair, other), pair);
  out[5] = __half_as_ushort(__hfma_relu(value, 2.0f, value));
  out[6] = __half_as_ushort(__hfma(value, value, value));
}

int main() {
  int* data;
  cudaMalloc(&data, 7 * sizeof(int));
  cudaMemset(data, 0, 7 * sizeof(int));
  narrow<<<1, 1>>>(data);
  int result[7];
  cudaMemcpy(result, data, sizeof result, cudaMemcpyDeviceToHost);
  for (int value : result) printf("%d\n", value);
}
