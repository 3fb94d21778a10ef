#include "hipify_support/execution.h"
#include "hipify_support/ptx_memory.h"
#include "hip/hip_runtime.h"
#include <cstdio>

__global__ void exchange(unsigned* flag, const uint4* in, float* total) {
  __shared__ uint4 tile;
  unsigned ready, place = hipify::cvta_generic_to_shared(&tile);
  uint4 row;
  do {
    HIPIFY_PTX_VOLATILE((_ptx::ld_u32<_ptx::dot_acquire | _ptx::dot_gpu | _ptx::dot_global>(_ops[0], _ptx::address(_ops[1]));), _ptx::output_r(ready), _ptx::input_l(flag), _ptx::clobber_memory());
  } while (!ready);
  HIPIFY_PTX((_ptx::ld_u32<_ptx::dot_global | _ptx::dot_nc | _ptx::dot_L2_128B | _ptx::dot_v4>(_ptx::targets(_ops[0], _ops[1], _ops[2], _ops[3]), _ptx::address(_ops[4], 16));), _ptx::output_r(row.x), _ptx::output_r(row.y), _ptx::output_r(row.z), _ptx::output_r(row.w), _ptx::input_l(in));
  HIPIFY_PTX_VOLATILE((_ptx::cp_async<_ptx::dot_cg | _ptx::dot_shared | _ptx::dot_global>(_ptx::address(_ops[0]), _ptx::address(_ops[1]), _ops[2], _ops[3]);), _ptx::input_r(place), _ptx::input_l(in), _ptx::input_n(16), _ptx::input_r(row.x));
  HIPIFY_PTX_VOLATILE((_ptx::cp_async_wait_all();));
  HIPIFY_PTX_VOLATILE((_ptx::ld_u32<_ptx::dot_shared>(_ops[0], _ptx::address(_ops[1]));), _ptx::output_r(ready), _ptx::input_r(place));
  HIPIFY_PTX_VOLATILE((_ptx::red_add_f32<_ptx::dot_global>(_ptx::address(_ops[0]), _ops[1]);), _ptx::input_l(total), _ptx::input_f(float(row.w)));
  HIPIFY_PTX_VOLATILE((_ptx::membar<_ptx::dot_sys>();), _ptx::clobber_memory());
  HIPIFY_PTX_VOLATILE((_ptx::st_u32<_ptx::dot_release | _ptx::dot_sys>(_ptx::address(_ops[0]), _ops[1]);), _ptx::input_l(flag + 1), _ptx::input_r(ready), _ptx::clobber_memory());
}

int main() {
  uint4* in;
  hipMallocManaged(&in, 3 * sizeof *in);
  unsigned* flag = &in[2].x;
  float* total = reinterpret_cast<float*>(flag + 2);
  in[0] = make_uint4(0x11223344, 2, 3, 4), in[1] = make_uint4(3, 6, 7, 8);
  flag[0] = 1, flag[1] = 0, *total = 0.5f;
  exchange<<<1, 1>>>(flag, in, total);
  hipDeviceSynchronize();
  printf("%x %g\n", flag[1], *total);
}
