#include "hipify_support/conversion.h"
#include "hip/hip_runtime.h"
#include <cstdio>

__global__ void clamp(unsigned* out) {
  float huge = 1e20f + out[0], not_a_number = huge * huge - huge * huge;
  out[0] = hipify::float2int_rn(huge);
  out[1] = hipify::float2uint_rz(-huge);
  out[2] = hipify::double2ll_rd(-huge) >> 32;
  out[3] = __float_as_uint(hipify::saturatef(not_a_number));
}

int main() {
  unsigned* data;
  hipMalloc(&data, 4 * sizeof(unsigned));
  hipMemset(data, 0, 4 * sizeof(unsigned));
  clamp<<<1, 1>>>(data);
  unsigned result[4];
  hipMemcpy(result, data, sizeof result, hipMemcpyDeviceToHost);
  for (unsigned value : result) printf("%x\n", value);
}
