#include "hipify_support/lenient.h"
#include "hipify_support/ptx_integer.h"
#include "hip/hip_runtime.h"
#include <cstdio>

#define INCREMENT(low, high) do { hipify::ptx::Carry hipify_carry = false; \
    HIPIFY_PTX_VOLATILE((_ptx::add_cc_u32(hipify_carry, _ops[0], _ops[0], 1);), _ptx::update_r(low)); \
    HIPIFY_PTX_VOLATILE((_ptx::addc_u32(hipify_carry, _ops[0], _ops[0], 0);), _ptx::update_r(high)); \
  } while (0)

__device__ void add(unsigned* sum, const unsigned* term) { hipify::ptx::Carry hipify_carry = false;
  HIPIFY_PTX_VOLATILE((_ptx::add_cc_u32(hipify_carry, _ops[0], _ops[0], _ops[1]);), _ptx::update_r(sum[0]), _ptx::input_r(term[0]));
#pragma unroll
  for (int i = 1; i < 3; ++i) HIPIFY_PTX_VOLATILE((_ptx::addc_cc_u32(hipify_carry, _ops[0], _ops[0], _ops[1]);), _ptx::update_r(sum[i]), _ptx::input_r(term[i]));
  HIPIFY_PTX_VOLATILE((_ptx::addc_u32(hipify_carry, _ops[0], 0, 0);), _ptx::output_r(sum[3]));
}

__global__ void wide(unsigned* out) {
  unsigned sum[4] = {~0u, ~0u, 5}, term[3] = {1, 0, ~0u}, low = ~out[0], high = 2;
  add(sum, term);
  INCREMENT(low, high);
  HIPIFY_PTX((_ptx::mad_lo_cc_u32(_ops.carry, _ops[0], _ops[2], _ops[2], _ops[2]); _ptx::madc_hi_u32(_ops.carry, _ops[1], _ops[2], _ops[2], 0);), _ptx::output_r(out[0]), _ptx::output_r(out[1]), _ptx::input_r(~low));
  out[2] = sum[2], out[3] = sum[3], out[4] = high;
}

int main() {
  unsigned* data;
  hipMalloc(&data, 5 * sizeof(unsigned));
  hipMemset(data, 0, 5 * sizeof(unsigned));
  wide<<<1, 1>>>(data);
  unsigned result[5];
  hipMemcpy(result, data, sizeof result, hipMemcpyDeviceToHost);
  for (unsigned value : result) printf("%x\n", value);
}
