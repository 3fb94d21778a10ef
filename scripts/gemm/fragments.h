// The kernel for wmma and for rocWMMA, whose names are the same.
#include "gemm.h"

__global__ void __launch_bounds__(THREADS) gemm(const half* a, const half* b, float* c) {
  constexpr int COUNT = TILE / 16;
  __shared__ Staged staged;
  fragment<accumulator, 16, 16, 16, float> sums[COUNT][COUNT];
#pragma unroll
  for (int n = 0; n < COUNT * COUNT; ++n) fill_fragment(sums[n / COUNT][n % COUNT], 0.f);
#pragma unroll 1
  for (int k = 0; k < SIZE; k += DEPTH) {
    stage(staged, a, b, k);
#pragma unroll
    for (int step = 0; step < DEPTH; step += 16) {
      fragment<matrix_a, 16, 16, 16, half, row_major> rows[COUNT];
      fragment<matrix_b, 16, 16, 16, half, col_major> columns[COUNT];
#pragma unroll
      for (int n = 0; n < COUNT; ++n) {
        load_matrix_sync(rows[n], &staged.a[top() + 16 * n][step], STRIDE);
        load_matrix_sync(columns[n], &staged.b[left() + 16 * n][step], STRIDE);
      }
#pragma unroll
      for (int n = 0; n < COUNT * COUNT; ++n)
        mma_sync(sums[n / COUNT][n % COUNT], rows[n / COUNT], columns[n % COUNT], sums[n / COUNT][n % COUNT]);
    }
  }
#pragma unroll
  for (int n = 0; n < COUNT * COUNT; ++n)
    store_matrix_sync(corner(c) + n / COUNT * 16 * SIZE + n % COUNT * 16, sums[n / COUNT][n % COUNT], SIZE, mem_row_major);
}
