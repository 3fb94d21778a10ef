#include "hipify_support/half_compare.h"
#include "hipify_support/half_convert.h"
#include "hipify_support/half_math.h"
#include "hipify_support/half_operators.h"
#include "hip/hip_runtime.h"
#include <cstdio>
#include <hip/hip_fp16.h>

__global__ void narrow(int* out) {
  half value = __float2half(-2.5f + out[0]), not_a_number = __ushort_as_half(0x7fff);
  half2 pair = __floats2half2_rn(1, 2), other = __floats2half2_rn(1, 3);
  out[0] = hipify::half2int_rd(value);
  out[1] = __half_as_ushort(hipify::int2half_ru(2049));
  out[2] = hipify::hne(value, not_a_number) + 2 * (value <= not_a_number) + 4 * (pair != other);
  out[3] = hipify::hisinf(__hneg(__ushort_as_half(0x7c00)));
  out[4] = hipify::hgt2_mask(hipify::hmax2(pair, other), pair);
  out[5] = __half_as_ushort(hipify::hfma_relu(value, 2.0f, value));
  out[6] = __half_as_ushort(__hfma(value, value, value));
}

int main() {
  int* data;
  hipMalloc(&data, 7 * sizeof(int));
  hipMemset(data, 0, 7 * sizeof(int));
  narrow<<<1, 1>>>(data);
  int result[7];
  hipMemcpy(result, data, sizeof result, hipMemcpyDeviceToHost);
  for (int value : result) printf("%d\n", value);
}
