#include "hipify_support/ptx.h"
#include "hipify_support/ptx_convert.h"
#include "hipify_support/ptx_float.h"
#include "hipify_support/ptx_half.h"
#include "hipify_support/ptx_thread.h"
#include "hip/hip_runtime.h"
#include <cstdio>

__global__ void activate(float* values, unsigned* packed, double* wide) {
  float x = values[0];
  HIPIFY_PTX((_ptx::fma_f32<_ptx::dot_rz | _ptx::dot_ftz>(_ops[0], _ops[0], _ops[1], 0.5);), _ptx::update_f(x), _ptx::input_f(values[1]));
  HIPIFY_PTX((_ptx::ex2_approx_f32<_ptx::dot_ftz>(_ops[0], _ops[1]);), _ptx::output_f(values[2]), _ptx::input_f(x));
  HIPIFY_PTX((_ptx::cvt_f16x2_f32<_ptx::dot_rn>(_ops[0], _ops[1], _ops[2]);), _ptx::output_r(packed[0]), _ptx::input_f(x), _ptx::input_f(values[2]));
  HIPIFY_PTX((_ptx::fma_f16x2<_ptx::dot_rn>(_ops[0], _ops[1], _ops[1], _ops[1]);), _ptx::output_r(packed[1]), _ptx::input_r(packed[0]));
  HIPIFY_PTX((_ptx::cvt_f64_f64<_ptx::dot_rni>(_ops[0], _ops[0]);), _ptx::update_d(wide[0]));
  HIPIFY_PTX_VOLATILE((), _ptx::update_f(x));
  if (x < 0) HIPIFY_PTX((_ptx::trap();));
  values[3] = x;
}

int main() {
  double* wide;
  hipMallocManaged(&wide, 32);
  float* values = reinterpret_cast<float*>(wide + 1);
  unsigned* packed = reinterpret_cast<unsigned*>(values + 4);
  wide[0] = 2.5, values[0] = 0.7f, values[1] = 1.3f;
  activate<<<1, 1>>>(values, packed, wide);
  hipDeviceSynchronize();
  printf("%a %.4f %x %x %g\n", values[3], values[2], packed[0], packed[1], wide[0]);
}
