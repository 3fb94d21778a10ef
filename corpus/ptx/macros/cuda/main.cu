#include <cstdio>

#define MUL_WIDE(hi, lo, in, out) \
  asm("mul.lo.u32 %1, %2, %3;" \
      "mul.hi.u32 %0, %2, %3;" \
      : "=r"(hi), "=r"(lo) \
      : "r"(in), "r"(out))
#define FENCE() asm volatile("membar.cta;")
#if __CUDA_ARCH__ >= 350
#define LOAD "ld.global.nc.u32"
#else
#define LOAD "ld.global.u32"
#endif

__device__ unsigned read_only(const unsigned* address) {
  unsigned word;
  asm(LOAD " {%0}, [%1];" : "=r"(word) : "l"(address));
  return word;
}

__global__ void multiply(unsigned* out) {
  unsigned a = 0xfffffff1 + read_only(out), b = 0x12345;
  if (a) MUL_WIDE(a, b, a, b); else FENCE();
  out[0] = a, out[1] = b;
}

int main() {
  unsigned* data;
  cudaMalloc(&data, 2 * sizeof(unsigned));
  cudaMemset(data, 0, 2 * sizeof(unsigned));
  multiply<<<1, 1>>>(data);
  unsigned result[2];
  cudaMemcpy(result, data, sizeof result, cudaMemcpyDeviceToHost);
  for (unsigned value : result) printf("%x\n", value);
}
