#include "hipify_support/ptx_integer.h"
#include "hipify_support/ptx_thread.h"
#include "hipify_support/ptx_warp.h"
#include "hip/hip_runtime.h"
#include <cstdio>

__device__ unsigned scan_step(unsigned value, int step) {
  HIPIFY_PTX_VOLATILE(({ _ptx::reg_u32 _reg_r = 0; _ptx::reg_pred _reg_p = 0; _ptx::shfl_sync_up_b32(_ptx::with_predicate(_reg_r, _reg_p), _ops[0], _ops[1], 0, 0xffffffff); if (_reg_p) _ptx::add_u32(_ops[0], _reg_r, _ops[0]); }), _ptx::update_r(value), _ptx::input_r(step));
  return value;
}

__global__ void scan(unsigned* out) {
  unsigned lane, below, thread;
  HIPIFY_PTX((_ptx::mov_u32(_ops[0], _ptx::sreg_laneid());), _ptx::output_r(lane));
  HIPIFY_PTX((_ptx::mov_u32(_ops[0], _ptx::sreg_lanemask_lt());), _ptx::output_r(below));
  HIPIFY_PTX((_ptx::mov_u32(_ops[0], _ptx::sreg_tid_x());), _ptx::output_r(thread));
  for (int step = 1; step < 32; step *= 2) lane = scan_step(lane, step);
  HIPIFY_PTX_VOLATILE((_ptx::bar_sync(0);), _ptx::clobber_memory());
  out[thread] = lane ^ below;
}

int main() {
  unsigned* data;
  hipMalloc(&data, 64 * sizeof(unsigned));
  hipMemset(data, 0, 64 * sizeof(unsigned));
  scan<<<1, 64>>>(data);
  unsigned result[64];
  hipMemcpy(result, data, sizeof result, hipMemcpyDeviceToHost);
  for (unsigned value : result) printf("%x\n", value);
}
