#include "hipify_support/ptx_integer.h"
#include "hipify_support/versions.h"
#include "hip/hip_runtime.h"
#define LOAD(type, to, from) asm("ld.global." #type " %0, [%1];" : "=r"(to) : "l"(from))
#define INSTRUCTION asm volatile

__device__ unsigned with_carry(unsigned a) {
  asm volatile("addc.u32 %0, %0, 0;" : "+r"(a));
  return a;
}

__global__ void tile(unsigned* out, unsigned long long* time) {
  HIPIFY_PTX_VOLATILE((_ptx::add_cc_u32(_ops.carry, _ops[0], _ops[0], 1);), _ptx::update_r(out[0]));
  asm volatile("ldmatrix.sync.aligned.m16n16.x1.trans.shared.b8 {%0}, [%1];" : "=r"(out[1]) : "r"(with_carry(0)));
  asm volatile("bar.sync 1, 64;");
  asm volatile("mov.u64 %0, %%gridid;" : "=l"(*time));
  asm volatile("{ again: sub.u32 %0, %0, 1; bra again; }" : "+r"(out[2]));
  asm volatile("exit;");
  INSTRUCTION("membar.gl;");
#if defined(HIPIFY_CUDA_ARCH) && HIPIFY_CUDA_ARCH >= 900
  asm volatile("wgmma.fence.sync.aligned;");
#endif
}
