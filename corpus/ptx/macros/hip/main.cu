#include "hipify_support/ptx_integer.h"
#include "hipify_support/ptx_memory.h"
#include "hipify_support/versions.h"
#include "hip/hip_runtime.h"
#include <cstdio>

#define MUL_WIDE(hi, lo, in, out) \
  HIPIFY_PTX((_ptx::mul_lo_u32(_ops[1], _ops[2], _ops[3]); \
      _ptx::mul_hi_u32(_ops[0], _ops[2], _ops[3]);), \
      _ptx::output_r(hi), _ptx::output_r(lo), \
      _ptx::input_r(in), _ptx::input_r(out))
#define FENCE() HIPIFY_PTX_VOLATILE((_ptx::membar<_ptx::dot_cta>();))
#if HIPIFY_CUDA_ARCH >= 350
#define LOAD "ld.global.nc.u32"
#else
#define LOAD "ld.global.u32"
#endif

__device__ unsigned read_only(const unsigned* address) {
  unsigned word;
  HIPIFY_PTX( (_ptx::ld_u32<_ptx::dot_global | _ptx::dot_nc>(_ptx::targets(_ops[0]), _ptx::address(_ops[1]));), _ptx::output_r(word), _ptx::input_l(address));
  return word;
}

__global__ void multiply(unsigned* out) {
  unsigned a = 0xfffffff1 + read_only(out), b = 0x12345;
  if (a) MUL_WIDE(a, b, a, b); else FENCE();
  out[0] = a, out[1] = b;
}

int main() {
  unsigned* data;
  hipMalloc(&data, 2 * sizeof(unsigned));
  hipMemset(data, 0, 2 * sizeof(unsigned));
  multiply<<<1, 1>>>(data);
  unsigned result[2];
  hipMemcpy(result, data, sizeof result, hipMemcpyDeviceToHost);
  for (unsigned value : result) printf("%x\n", value);
}
