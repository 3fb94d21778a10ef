#include <cuda_bf16.h>
#include <cuda_fp8.h>
#if CUDART_VERSION >= 12080
#include <cuda_fp4.h>
#endif

#include <cstdint>
#include <cstdio>

__global__ void quantise(const float* in, uint32_t* sum) {
  uint64_t policy, start, end;
  asm volatile("griddepcontrol.wait;");
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(start));
  asm("createpolicy.fractional.L2::evict_first.b64 %0, 1.0;" : "=l"(policy));
  for (int i = 0; i < 8; i += 2) {
    float high, low;
    uint16_t codes;
    uint32_t halves, below;
    asm("ld.global.L2::cache_hint.v2.f32 {%0, %1}, [%2], %3;" : "=f"(high), "=f"(low) : "l"(in + i), "l"(policy));
    asm("cvt.rn.satfinite.e4m3x2.f32 %0, %1, %2;" : "=h"(codes) : "f"(high), "f"(low));
    asm("cvt.rn.f16x2.e4m3x2 %0, %1;" : "=r"(halves) : "h"(codes));
    asm("set.le.u32.f16x2 %0, %1, %2;" : "=r"(below) : "r"(halves), "r"(0x40004000));
    asm volatile("red.relaxed.gpu.global.add.noftz.f16x2 [%0], %1;" ::"l"(sum), "r"(halves & below) : "memory");
    const __nv_fp8_e8m0 scale(high);
    printf("%04x %08x %08x, scale %d %04x\n", codes, halves, below, scale.__x, __nv_cvt_e8m0_to_bf16raw(scale.__x).x);
  }
  do asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(end));
  while (end - start < 2000);
  asm volatile("griddepcontrol.launch_dependents;");
}

int main() {
  const float host[] = {0.3f, -1.7f, 1000, 0.001f, -2, 2.1f, 17, 1.0625f};
  float* in;
  uint32_t *sum, total;
  cudaMalloc(&in, sizeof host);
  cudaMalloc(&sum, sizeof total);
  cudaMemcpy(in, host, sizeof host, cudaMemcpyHostToDevice);
  cudaMemset(sum, 0, sizeof total);
  quantise<<<1, 1>>>(in, sum);
  if (cudaMemcpy(&total, sum, sizeof total, cudaMemcpyDeviceToHost) != cudaSuccess) return 1;
  printf("sum %08x\n", total);
}
