#include "hipify_support/ptx_bits.h"
#include "hipify_support/ptx_in_place.h"
#include "hip/hip_runtime.h"

__global__ void reverse_bits(float* values) {
  union {
    float value;
    unsigned bits;
  };
  value = values[threadIdx.x];
  HIPIFY_PTX((_ptx::brev_b32(_ops[0], _ops[0]);), _ptx::update_r(bits));
  values[threadIdx.x] = value;
}
