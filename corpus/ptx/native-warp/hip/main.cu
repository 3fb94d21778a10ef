#include "hipify_support/ptx_warp.h"
#include "hip/hip_runtime.h"

__global__ void lanes(unsigned* out) { HIPIFY_PTX((_ptx::mov_u32(_ops[0], _ptx::sreg_lanemask_lt());), _ptx::output_r(out[threadIdx.x])); }
