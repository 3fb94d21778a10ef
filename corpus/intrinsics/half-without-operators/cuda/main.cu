#include <cuda_bf16.h>
#include <cuda_fp16.h>

__global__ void activate(__half2* values, __nv_bfloat162* wide, __half* total, int count) {
  if (threadIdx.x >= count) return;
  __half2 value = __hfma2_relu(values[threadIdx.x], values[0], __hmin2(values[1], values[2]));
  atomicAdd(total, htanh(__low2half(value)));
  wide[threadIdx.x] = __hmul2_rn(wide[0], __float2bfloat162_rn(__half2int_rn(*total)));
}
