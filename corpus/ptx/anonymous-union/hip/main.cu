#include "hipify_support/ptx_bits.h"
#include "hipify_support/ptx_in_place.h"
#include "hip/hip_runtime.h"
#include <cstdio>

__global__ void reverse_bits(float* values) {
  union {
    float value;
    unsigned bits;
  };
  value = values[threadIdx.x];
  HIPIFY_PTX((_ptx::brev_b32(_ops[0], _ops[0]);), _ptx::update_r(bits));
  values[threadIdx.x] = value;
}

int main() {
  float* out;
  hipMallocManaged(&out, 2 * sizeof *out);
  out[0] = 1.0003f, out[1] = -0.3f;
  reverse_bits<<<1, 2>>>(out);
  hipDeviceSynchronize();
  for (int i = 0; i < 2; ++i) printf("%a\n", out[i]);
}
