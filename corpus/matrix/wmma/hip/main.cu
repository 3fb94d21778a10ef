#include "hipify_support/half_operators.h"
#include "hipify_support/warp_size.h"
#include "hipify_support/wmma_any_layout.h"
#include "hip/hip_runtime.h"
#include "hipify_support/wmma.h"
#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>

#include <cstdio>

using namespace nvcuda;

constexpr int K = 48;

template <class T>
__global__ void multiply(float* out) {
  __shared__ __align__(32) T a[48][K], b[K][16];
  for (int i = threadIdx.x; i < 48 * K; i += blockDim.x) a[i / K][i % K] = T(float(i * 7 % 11 - 5));
  for (int i = threadIdx.x; i < K * 16; i += blockDim.x) b[i / 16][i % 16] = T(float(i * i % 13 - 6));
  __syncthreads();

  const int warp = threadIdx.x / hipify_warp_size;
  wmma::fragment<wmma::matrix_a, 16, 16, 16, T, wmma::row_major> rows;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, T, wmma::row_major> columns;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums;
  wmma::fill_fragment(sums, 1.f);
  for (int k = 0; k <= 16 * warp; k += 16) {
    wmma::load_matrix_sync(rows, &a[16 * warp][k], K);
    wmma::load_matrix_sync(columns, &b[k][0], 16);
    for (int i = 0; i < columns.num_elements; ++i) columns.x[i] = T(float(columns.x[i]) + warp);
    wmma::mma_sync(sums, rows, columns, sums);
  }
  for (int i = 0; i < sums.num_elements; ++i) sums.x[i] = fmaxf(sums.x[i], -9.f * warp);
  nvcuda::wmma::store_matrix_sync(out + 256 * warp, sums, 16, wmma::mem_col_major);
}

int main() {
  float* out;
  hipMallocManaged(&out, 6 * 256 * sizeof(float));
  multiply<half><<<1, 96>>>(out);
  multiply<__hip_bfloat16><<<1, 96>>>(out + 3 * 256);
  hipDeviceSynchronize();
  for (int tile = 0; tile < 6; ++tile) {
    unsigned hash = 0;
    for (int i = 0; i < 256; ++i) hash = hash * 31 + int(out[256 * tile + i]);
    printf("tile %d: %08x\n", tile, hash);
  }
}
