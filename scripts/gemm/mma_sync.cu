#define LANES 32
#include "gemm.h"

__device__ inline void load(unsigned (&words)[4], const half* row) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(words[0]), "=r"(words[1]), "=r"(words[2]), "=r"(words[3])
               : "r"(unsigned(__cvta_generic_to_shared(row))));
}

__device__ inline void multiply(float (&sums)[4], const unsigned* a, const unsigned* b) {
  asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
               : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
               : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
}

__global__ void __launch_bounds__(THREADS) gemm(const half* a, const half* b, float* c) {
  constexpr int COUNT = TILE / 16, ACROSS = TILE / 8;
  __shared__ Staged staged;
  const unsigned lane = threadIdx.x % 32;
  float sums[COUNT][ACROSS][4] = {};
#pragma unroll 1
  for (int k = 0; k < SIZE; k += DEPTH) {
    stage(staged, a, b, k);
#pragma unroll
    for (int step = 0; step < DEPTH; step += 16) {
      unsigned rows[COUNT][4], columns[COUNT][4];
#pragma unroll
      for (int n = 0; n < COUNT; ++n) {
        load(rows[n], &staged.a[top() + 16 * n + lane % 16][step + lane / 16 * 8]);
        load(columns[n], &staged.b[left() + 16 * n + lane % 8 + lane / 16 * 8][step + (lane & 8)]);
      }
#pragma unroll
      for (int n = 0; n < COUNT * ACROSS; ++n)
        multiply(sums[n / ACROSS][n % ACROSS], rows[n / ACROSS], columns[n % ACROSS / 2] + n % 2 * 2);
    }
  }
#pragma unroll
  for (int n = 0; n < COUNT * ACROSS; ++n) {
    const float* const own = sums[n / ACROSS][n % ACROSS];
    float* const to = corner(c) + (n / ACROSS * 16 + lane / 4) * SIZE + n % ACROSS * 8 + lane % 4 * 2;
    *(float2*)to = make_float2(own[0], own[1]);
    *(float2*)(to + 8 * SIZE) = make_float2(own[2], own[3]);
  }
}
