#include "hipify_support/integer.h"
#include "hipify_support/ptx_bits.h"
#include "hipify_support/ptx_video.h"
#include "hip/hip_runtime.h"
#include <cstdio>

__global__ void fields(unsigned* out) {
  unsigned word = 0x89abcdef + out[0];
  HIPIFY_PTX((_ptx::bfe_u32(_ops[0], _ops[1], 4, 32);), _ptx::output_r(out[0]), _ptx::input_r(word));
  HIPIFY_PTX((_ptx::bfi_b32(_ops[0], _ops[1], _ops[0], 28, _ops[2]);), _ptx::update_r(out[1]), _ptx::input_r(word), _ptx::input_n(8));
  HIPIFY_PTX((_ptx::lop3_b32(_ops[0], _ops[1], _ops[2], _ops[3], (0xF0 & 0xCC) ^ 0xAA);), _ptx::output_r(out[2]), _ptx::input_r(word), _ptx::input_r(hipify::popc(word)), _ptx::input_r(7));
  HIPIFY_PTX_VOLATILE((_ptx::prmt_b32(_ops[0], _ops[1], 0, 0xb810);), _ptx::output_r(out[3]), _ptx::input_r(word));
  HIPIFY_PTX((_ptx::bfind_u32(_ops[0], _ops[1]);), _ptx::output_r(out[4]), _ptx::input_r(word >> 3));
  HIPIFY_PTX((_ptx::vabsdiff4_u32_u32_u32<_ptx::dot_add>(_ops[0], _ops[1], _ops[2], _ops[3]);), _ptx::output_r(out[5]), _ptx::input_r(word), _ptx::input_r(~word), _ptx::input_r(1));
}

int main() {
  unsigned* data;
  hipMalloc(&data, 6 * sizeof(unsigned));
  hipMemset(data, 0, 6 * sizeof(unsigned));
  fields<<<1, 1>>>(data);
  unsigned result[6];
  hipMemcpy(result, data, sizeof result, hipMemcpyDeviceToHost);
  for (unsigned value : result) printf("%x\n", value);
}
