#include <cstdio>

#define INCREMENT(low, high) do { \
    asm volatile("add.cc.u32 %0, %0, 1;" : "+r"(low)); \
    asm volatile("addc.u32 %0, %0, 0;" : "+r"(high)); \
  } while (0)

__device__ void add(unsigned* sum, const unsigned* term) {
  asm volatile("add.cc.u32 %0, %0, %1;" : "+r"(sum[0]) : "r"(term[0]));
#pragma unroll
  for (int i = 1; i < 3; ++i) asm volatile("addc.cc.u32 %0, %0, %1;" : "+r"(sum[i]) : "r"(term[i]));
  asm volatile("addc.u32 %0, 0, 0;" : "=r"(sum[3]));
}

__global__ void wide(unsigned* out) {
  unsigned sum[4] = {~0u, ~0u, 5}, term[3] = {1, 0, ~0u}, low = ~out[0], high = 2;
  add(sum, term);
  INCREMENT(low, high);
  asm("mad.lo.cc.u32 %0, %2, %2, %2; madc.hi.u32 %1, %2, %2, 0;" : "=r"(out[0]), "=r"(out[1]) : "r"(~low));
  out[2] = sum[2], out[3] = sum[3], out[4] = high;
}

int main() {
  unsigned* data;
  cudaMalloc(&data, 5 * sizeof(unsigned));
  cudaMemset(data, 0, 5 * sizeof(unsigned));
  wide<<<1, 1>>>(data);
  unsigned result[5];
  cudaMemcpy(result, data, sizeof result, cudaMemcpyDeviceToHost);
  for (unsigned value : result) printf("%x\n", value);
}
