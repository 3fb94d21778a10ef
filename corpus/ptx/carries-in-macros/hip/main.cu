#include "hipify_support/ptx_integer.h"
#include "hip/hip_runtime.h"
#include "chain.cuh"

__device__ void nested(unsigned* r, const unsigned* a) { hipify::ptx::Carry hipify_carry = false;
  BOTH(r, a)
}

__device__ void mixed(unsigned* r, const unsigned* a) { hipify::ptx::Carry hipify_carry = false;
  HIPIFY_PTX_VOLATILE((_ptx::add_cc_u32(hipify_carry, _ops[0], _ops[0], _ops[1]);), _ptx::update_r(r[0]), _ptx::input_r(a[0]));
  LAST(r[1], a[1])
}

__device__ void no_carry(unsigned* r) {
  COUNT(r[0]);
}

__device__ void only_the_end(unsigned* r, const unsigned* a) {
  LAST(r[1], a[1])
}
