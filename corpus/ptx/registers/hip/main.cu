#include "hipify_support/ptx.h"
#include "hipify_support/ptx_bits.h"
#include "hipify_support/ptx_compare.h"
#include "hipify_support/ptx_integer.h"
#include "hip/hip_runtime.h"
#include <cstdio>

__global__ void pick(unsigned* out) {
  unsigned long long both;
  unsigned low = 3 + out[0], high = 9;
  HIPIFY_PTX(({
      _ptx::reg_pred _reg_p = 0;
      _ptx::reg_b32 _reg_t0 = 0, _reg_t1 = 0;        // two temporaries
      _ptx::setp_u32<_ptx::dot_lt>(_reg_p, _ops[1], _ops[2]);
      _ptx::selp_b32(_reg_t0, _ops[2], _ops[1], _reg_p);
      _ptx::mov_b32(_reg_t1, _ptx::f32_bits(0x3F800000));
      if (!_reg_p) _ptx::neg_s32(_reg_t1, _reg_t1);
      
      _ptx::mov_b64(_ops[0], _ptx::values(_reg_t0, _reg_t1));
      }),
      _ptx::output_l(both),
      _ptx::input_r(low),
        _ptx::input_r(high));
  HIPIFY_PTX_VOLATILE(

(_ptx::mov_b64(_ptx::targets(_ops[0], _ops[1]), _ops[2]);), _ptx::output_r(out[0]), _ptx::output_r(out[1]), _ptx::input_l(both));
  HIPIFY_PTX((_ptx::shl_b32(_ops[0], _ops[1], 4);), _ptx::output_r(out[2]), _ptx::input_r(high));
}

int main() {
  unsigned* data;
  hipMalloc(&data, 3 * sizeof(unsigned));
  hipMemset(data, 0, 3 * sizeof(unsigned));
  pick<<<1, 1>>>(data);
  unsigned result[3];
  hipMemcpy(result, data, sizeof result, hipMemcpyDeviceToHost);
  for (unsigned value : result) printf("%x\n", value);
}
