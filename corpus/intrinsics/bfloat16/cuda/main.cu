#include <cstdio>
#include <cuda_bf16.h>

__global__ void blend(__nv_bfloat162* pairs, const __nv_bfloat16* scale, size_t count, int* out) {
  __nv_bfloat162 gain = make_bfloat162(__ldg(scale), __float2bfloat16_rn(0.5f));
  pairs[0] = __hfma2(pairs[0], gain, __floats2bfloat162_rn(1, 2));
  pairs[1] = __hmax2_nan(__hgt2(pairs[0], gain), __float2bfloat162_rn(0));
  out[0] = __bfloat162int_rz(__nv_bfloat16(count)) + (pairs[0] < gain);
}

__nv_bfloat16 on_the_host(long steps, int few) { return __hadd((__nv_bfloat16)steps, __nv_bfloat16(few)); }

int main() {
  int* out;
  cudaMallocManaged(&out, 4 * sizeof *out);
  __nv_bfloat162* pairs = reinterpret_cast<__nv_bfloat162*>(out + 1);
  __nv_bfloat16* scale = reinterpret_cast<__nv_bfloat16*>(out + 3);
  pairs[0] = __floats2bfloat162_rn(-1.0078125f, -7), *scale = __float2bfloat16(1.0078125f);
  blend<<<1, 1>>>(pairs, scale, 1003, out);
  cudaDeviceSynchronize();
  printf("%d %x %x %g\n", out[0], out[1], out[2], __bfloat162float(on_the_host(1003, 5)));
}
