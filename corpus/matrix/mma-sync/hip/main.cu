#include "hipify_support/execution.h"
#include "hipify_support/half_convert.h"
#include "hipify_support/half_operators.h"
#include "hipify_support/ptx_matrix_moves.h"
#include "hipify_support/ptx_mma.h"
#include "hipify_support/warp_intrinsics.h"
#include "hip/hip_runtime.h"
#include <hip/hip_fp16.h>

#include <cstdio>

#define SHAPE ".m16n8k16.row.col"

__global__ void multiply(unsigned* out) {
  __shared__ __align__(16) half tiles[3][32][8];
  const int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  for (int i = 0; i < 8; ++i) tiles[warp][lane][i] = __int2half_rn(int(threadIdx.x * 8 + i) * 7 % 9 - 4);
  hipify_syncwarp();

  const unsigned row = hipify::cvta_generic_to_shared(tiles[warp][lane]);
  unsigned a[4], b[2], halves[2] = {};
  float sums[4] = {};
  HIPIFY_PTX_VOLATILE((_ptx::ldmatrix_sync_aligned_m8n8_x4_b16<_ptx::dot_shared>(_ptx::targets(_ops[0], _ops[1], _ops[2], _ops[3]), _ptx::address(_ops[4]));),
               _ptx::output_r(a[0]), _ptx::output_r(a[1]), _ptx::output_r(a[2]), _ptx::output_r(a[3]), _ptx::input_r(row));
  HIPIFY_PTX_VOLATILE((_ptx::ldmatrix_sync_aligned_m8n8_x2_b16<_ptx::dot_shared | _ptx::dot_trans>(_ptx::targets(_ops[0], _ops[1]), _ptx::address(_ops[2], 128));), _ptx::output_r(b[0]), _ptx::output_r(b[1]), _ptx::input_r(row));
  for (int round = 0; round <= warp; ++round) {
    HIPIFY_PTX_VOLATILE(  (_ptx::mma_sync_aligned_m16n8k16_row_col_f32_f16_f16_f32(_ptx::targets(_ops[0], _ops[1], _ops[2], _ops[3]), _ptx::values(_ops[4], _ops[5], _ops[6], _ops[7]), _ptx::values(_ops[8], _ops[9]), _ptx::values(_ops[0], _ops[1], _ops[2], _ops[3]));),
                 _ptx::update_f(sums[0]), _ptx::update_f(sums[1]), _ptx::update_f(sums[2]), _ptx::update_f(sums[3]),
                 _ptx::input_r(a[0]), _ptx::input_r(a[1]), _ptx::input_r(a[2]), _ptx::input_r(a[3]), _ptx::input_r(b[0]), _ptx::input_r(b[1]));
    HIPIFY_PTX_VOLATILE((_ptx::movmatrix_sync_aligned_m8n8_trans_b16(_ops[0], _ops[0]);), _ptx::update_r(b[1]));
  }
  HIPIFY_PTX((_ptx::mma_sync_aligned_m16n8k8_row_col_f16_f16_f16_f16(_ptx::targets(_ops[0], _ops[1]), _ptx::values(_ops[2], _ops[3]), _ptx::values(_ops[4]), _ptx::values(_ops[0], _ops[1]));),
      _ptx::update_r(halves[0]), _ptx::update_r(halves[1]), _ptx::input_r(a[0]), _ptx::input_r(a[1]), _ptx::input_r(b[0]));
  HIPIFY_PTX_VOLATILE((_ptx::stmatrix_sync_aligned_m8n8_x2_b16<_ptx::dot_trans | _ptx::dot_shared>(_ptx::address(_ops[0]), _ptx::values(_ops[1], _ops[2]));), _ptx::input_r(row), _ptx::input_r(halves[0]), _ptx::input_r(halves[1]), _ptx::clobber_memory());
  hipify_syncwarp();

  int whole[2];
  HIPIFY_PTX((_ptx::mma_sync_aligned_m8n8k16_row_col_s32_s8_s8_s32<_ptx::dot_satfinite>(_ptx::targets(_ops[0], _ops[1]), _ptx::values(_ops[2]), _ptx::values(_ops[3]), _ptx::values(_ops[4], _ops[4]));),
      _ptx::output_r(whole[0]), _ptx::output_r(whole[1]), _ptx::input_r(a[2] + 0x01020304 * lane), _ptx::input_r(b[1]), _ptx::input_r(0x7fffff00));
  unsigned rounded;
  HIPIFY_PTX((_ptx::cvt_rna_tf32_f32(_ops[0], _ops[1]);), _ptx::output_r(rounded), _ptx::input_f((lane % 2 ? 1 : -1) * (1 + lane * 0x1p-13f)));

  unsigned* const own = out + 4 * threadIdx.x;
  own[0] = int(sums[0] + 3 * sums[1] + 5 * sums[2] + 7 * sums[3]);
  own[1] = hipify::half2int_rn(tiles[warp][lane % 16][lane / 4]);
  own[2] = whole[0] + 3u * whole[1];
  own[3] = rounded >> 13;
}

int main() {
  unsigned* out;
  hipMallocManaged(&out, 4 * 96 * sizeof(unsigned));
  multiply<<<1, 96>>>(out);
  hipDeviceSynchronize();
  for (int warp = 0; warp < 3; ++warp) {
    unsigned hashes[4] = {};
    for (int i = 0; i < 4 * 32; ++i) hashes[i % 4] = hashes[i % 4] * 31 + out[4 * 32 * warp + i];
    printf("warp %d: floats %08x, halves %08x, integers %08x, tf32 %08x\n", warp, hashes[0], hashes[1], hashes[2], hashes[3]);
  }
}
