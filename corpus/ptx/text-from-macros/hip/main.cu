#include "hipify_support/execution.h"
#include "hipify_support/ptx_bits.h"
#include "hipify_support/warp_intrinsics.h"
#include "hip/hip_runtime.h"
#include <cstdio>

#include "instructions.h"

__global__ void compute(int* out) {
  int signed_byte, unsigned_byte, word;
  LOAD_BYTE(s, signed_byte, out);
  LOAD_BYTE(u, unsigned_byte, out);
  LOAD(u32, word, out);
  APPLY("min.s32", word, signed_byte);
  APPLY("sub.s32", word, unsigned_byte);
  HIPIFY_PTX((HIPIFY_PTX_ONE_OF(SHIFT ".b32 %0, %0, 2;", "shl" ".b32 %0, %0, 2;", "shr" ".b32 %0, %0, 2;"); if (_choice == 0) { _ptx::shl_b32(_ops[0], _ops[0], 2); } if (_choice == 1) { _ptx::shr_b32(_ops[0], _ops[0], 2); }), _ptx::update_r(word));

  // 0x4000 is 2 in both formats, and 0x4200 is 3 or 32.
  __shared__ __align__(16) unsigned short rows[32][8];
  for (int i = 0; i < 8; ++i) rows[threadIdx.x][i] = (threadIdx.x + i * i) % 3 ? 0x4000 : 0x4200;
  hipify_syncwarp();
  const unsigned row = hipify::cvta_generic_to_shared(rows[threadIdx.x]);
  unsigned a[2], b[2];
  float halves[4] = {}, bfloats[4] = {};
  LOAD_MATRICES("", a, row);
  LOAD_MATRICES(".trans", b, row);
  MMA(f16, halves, a, b[0]);
  MMA(bf16, bfloats, a, b[1]);
  if (threadIdx.x == 6) out[1] = signed_byte, out[2] = unsigned_byte, out[3] = word, out[4] = halves[1], out[5] = bfloats[2];
}

int main() {
  int* out;
  hipMallocManaged(&out, 6 * sizeof(int));
  out[0] = 0x12f0;
  compute<<<1, 32>>>(out);
  hipDeviceSynchronize();
  for (int i = 1; i < 6; ++i) printf("%d\n", out[i]);
}
