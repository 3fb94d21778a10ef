#include <cuda_fp16.h>

#include <cstdio>

#define SHAPE ".m16n8k16.row.col"

__global__ void multiply(unsigned* out) {
  __shared__ __align__(16) half tiles[3][32][8];
  const int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  for (int i = 0; i < 8; ++i) tiles[warp][lane][i] = __int2half_rn(int(threadIdx.x * 8 + i) * 7 % 9 - 4);
  __syncwarp();

  const unsigned row = __cvta_generic_to_shared(tiles[warp][lane]);
  unsigned a[4], b[2], halves[2] = {};
  float sums[4] = {};
  asm volatile("ldmatrix.sync.aligned.x4.m8n8.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(a[0]), "=r"(a[1]), "=r"(a[2]), "=r"(a[3]) : "r"(row));
  asm volatile("ldmatrix.sync.aligned.m8n8.x2.shared.trans.b16 {%0, %1}, [%2+128];" : "=r"(b[0]), "=r"(b[1]) : "r"(row));
  for (int round = 0; round <= warp; ++round) {
    asm volatile("mma.sync.aligned" SHAPE ".f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
                 : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
                 : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
    asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %0;" : "+r"(b[1]));
  }
  asm("mma.sync.aligned.m16n8k8.row.col.f16.f16.f16.f16 {%0, %1}, {%2, %3}, {%4}, {%0, %1};"
      : "+r"(halves[0]), "+r"(halves[1]) : "r"(a[0]), "r"(a[1]), "r"(b[0]));
  asm volatile("stmatrix.sync.aligned.m8n8.x2.trans.shared.b16 [%0], {%1, %2};" ::"r"(row), "r"(halves[0]), "r"(halves[1]) : "memory");
  __syncwarp();

  int whole[2];
  asm("mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32.satfinite {%0, %1}, {%2}, {%3}, {%4, %4};"
      : "=r"(whole[0]), "=r"(whole[1]) : "r"(a[2] + 0x01020304 * lane), "r"(b[1]), "r"(0x7fffff00));
  unsigned rounded;
  asm("cvt.rna.tf32.f32 %0, %1;" : "=r"(rounded) : "f"((lane % 2 ? 1 : -1) * (1 + lane * 0x1p-13f)));

  unsigned* const own = out + 4 * threadIdx.x;
  own[0] = int(sums[0] + 3 * sums[1] + 5 * sums[2] + 7 * sums[3]);
  own[1] = __half2int_rn(tiles[warp][lane % 16][lane / 4]);
  own[2] = whole[0] + 3u * whole[1];
  own[3] = rounded >> 13;
}

int main() {
  unsigned* out;
  cudaMallocManaged(&out, 4 * 96 * sizeof(unsigned));
  multiply<<<1, 96>>>(out);
  cudaDeviceSynchronize();
  for (int warp = 0; warp < 3; ++warp) {
    unsigned hashes[4] = {};
    for (int i = 0; i < 4 * 32; ++i) hashes[i % 4] = hashes[i % 4] * 31 + out[4 * 32 * warp + i];
    printf("warp %d: floats %08x, halves %08x, integers %08x, tf32 %08x\n", warp, hashes[0], hashes[1], hashes[2], hashes[3]);
  }
}
