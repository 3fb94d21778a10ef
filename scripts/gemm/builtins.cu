// Fragments on the compiler's built-in functions, as rocWMMA has them, for a ROCm that lacks it.
#include <cuda_fp16.h>
#include <cuda_runtime.h>

#define LANES WAVEFRONT

constexpr int SUMS = 256 / LANES, HALVES = LANES == 64 ? 4 : 16;
typedef _Float16 Operand __attribute__((ext_vector_type(HALVES), aligned(8)));
typedef float Sums __attribute__((ext_vector_type(SUMS)));
enum { matrix_a, matrix_b, accumulator, row_major, col_major, mem_row_major };

template <int Use, int, int, int, class, int = 0>
using fragment = std::conditional_t<Use == accumulator, Sums, Operand>;

__device__ inline void fill_fragment(Sums& sums, float value) { sums = value; }

__device__ inline void load_matrix_sync(Operand& operand, const half* tile, int stride) {
  operand = *(const Operand*)(tile + threadIdx.x % 16 * stride + threadIdx.x % LANES / 16 * HALVES % 16);
}

__device__ inline void mma_sync(Sums& d, Operand a, Operand b, Sums c) {
#if defined(__GFX9__)
  d = __builtin_amdgcn_mfma_f32_16x16x16f16(a, b, c, 0, 0, 0);
#elif defined(__GFX11__)
  d = __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(a, b, c);
#endif
}

__device__ inline void store_matrix_sync(float* tile, Sums sums, int stride, int) {
  const int group = threadIdx.x % LANES / 16;
  for (int i = 0; i < SUMS; ++i) tile[(LANES == 64 ? 4 * group + i : 2 * i + group) * stride + threadIdx.x % 16] = sums[i];
}

#include "fragments.h"
