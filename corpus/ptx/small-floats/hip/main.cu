#include "hipify_support/e8m0.h"
#include "hipify_support/ptx_half_atomics.h"
#include "hipify_support/ptx_half_compare.h"
#include "hipify_support/ptx_hints.h"
#include "hipify_support/ptx_memory.h"
#include "hipify_support/ptx_small_floats.h"
#include "hipify_support/ptx_thread.h"
#include "hipify_support/versions.h"
#include "hip/hip_runtime.h"
#include <hip/hip_bf16.h>
#include <hip/hip_fp8.h>
#if HIPIFY_CUDART_VERSION >= 12080
#include "hipify_support/fp4.h"
#endif

#include <cstdint>
#include <cstdio>

__global__ void quantise(const float* in, uint32_t* sum) {
  uint64_t policy, start, end;
  HIPIFY_PTX_VOLATILE((_ptx::griddepcontrol_wait();));
  HIPIFY_PTX_VOLATILE((_ptx::mov_u64(_ops[0], _ptx::sreg_globaltimer());), _ptx::output_l(start));
  HIPIFY_PTX((_ptx::createpolicy_fractional_b64<_ptx::dot_L2_evict_first>(_ops[0], 1.0);), _ptx::output_l(policy));
  for (int i = 0; i < 8; i += 2) {
    float high, low;
    uint16_t codes;
    uint32_t halves, below;
    HIPIFY_PTX((_ptx::ld_f32<_ptx::dot_global | _ptx::dot_L2_cache_hint | _ptx::dot_v2>(_ptx::targets(_ops[0], _ops[1]), _ptx::address(_ops[2]), _ops[3]);), _ptx::output_f(high), _ptx::output_f(low), _ptx::input_l(in + i), _ptx::input_l(policy));
    HIPIFY_PTX((_ptx::cvt_e4m3x2_f32<_ptx::dot_rn | _ptx::dot_satfinite>(_ops[0], _ops[1], _ops[2]);), _ptx::output_h(codes), _ptx::input_f(high), _ptx::input_f(low));
    HIPIFY_PTX((_ptx::cvt_f16x2_e4m3x2<_ptx::dot_rn>(_ops[0], _ops[1]);), _ptx::output_r(halves), _ptx::input_h(codes));
    HIPIFY_PTX((_ptx::set_u32_f16x2<_ptx::dot_le>(_ops[0], _ops[1], _ops[2]);), _ptx::output_r(below), _ptx::input_r(halves), _ptx::input_r(0x40004000));
    HIPIFY_PTX_VOLATILE((_ptx::red_add_noftz_f16x2<_ptx::dot_relaxed | _ptx::dot_gpu | _ptx::dot_global>(_ptx::address(_ops[0]), _ops[1]);), _ptx::input_l(sum), _ptx::input_r(halves & below), _ptx::clobber_memory());
    const hipify_fp8_e8m0 scale(high);
    printf("%04x %08x %08x, scale %d %04x\n", codes, halves, below, scale.__x, hipify::cvt_e8m0_to_bf16raw(scale.__x).x);
  }
  do HIPIFY_PTX_VOLATILE((_ptx::mov_u64(_ops[0], _ptx::sreg_globaltimer());), _ptx::output_l(end));
  while (end - start < 2000);
  HIPIFY_PTX_VOLATILE((_ptx::griddepcontrol_launch_dependents();));
}

int main() {
  const float host[] = {0.3f, -1.7f, 1000, 0.001f, -2, 2.1f, 17, 1.0625f};
  float* in;
  uint32_t *sum, total;
  hipMalloc(&in, sizeof host);
  hipMalloc(&sum, sizeof total);
  hipMemcpy(in, host, sizeof host, hipMemcpyHostToDevice);
  hipMemset(sum, 0, sizeof total);
  quantise<<<1, 1>>>(in, sum);
  if (hipMemcpy(&total, sum, sizeof total, hipMemcpyDeviceToHost) != hipSuccess) return 1;
  printf("sum %08x\n", total);
}
