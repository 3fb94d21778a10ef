#include "hipify_support/atomics.h"
#include "hipify_support/shifts.h"
#include "hip/hip_runtime.h"
#include <cstdio>
#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>

__global__ void gather(unsigned* out) {
  atomicCAS(reinterpret_cast<unsigned short*>(out), (unsigned short)0, (unsigned short)7);
  atomicOr(reinterpret_cast<long long*>(out + 2), 1ll << HIPIFY_SHIFT_COUNT(threadIdx.x));
  atomicAdd(reinterpret_cast<__half*>(out + 4), 0.5f);
  atomicAdd(reinterpret_cast<__half2*>(out + 5), __floats2half2_rn(1, 2));
  atomicAdd(reinterpret_cast<__hip_bfloat16*>(out + 6), __float2bfloat16(1));
}

int main() {
  unsigned* data;
  hipMalloc(&data, 7 * sizeof(unsigned));
  hipMemset(data, 0, 7 * sizeof(unsigned));
  gather<<<1, 40>>>(data);
  unsigned result[7];
  hipMemcpy(result, data, sizeof result, hipMemcpyDeviceToHost);
  for (unsigned value : result) printf("%x\n", value);
}
