#include <cstdio>

__global__ void fields(unsigned* out) {
  unsigned word = 0x89abcdef + out[0];
  asm("bfe.u32 %0, %1, 4, 32;" : "=r"(out[0]) : "r"(word));
  asm("bfi.b32 %0, %1, %0, 28, %2;" : "+r"(out[1]) : "r"(word), "n"(8));
  asm("lop3.b32 %0, %1, %2, %3, (0xF0 & 0xCC) ^ 0xAA;" : "=r"(out[2]) : "r"(word), "r"(__popc(word)), "r"(7));
  asm volatile("prmt.b32 %0, %1, 0, 0xb810;" : "=r"(out[3]) : "r"(word));
  asm("bfind.u32 %0, %1;" : "=r"(out[4]) : "r"(word >> 3));
  asm("vabsdiff4.u32.u32.u32.add %0, %1, %2, %3;" : "=r"(out[5]) : "r"(word), "r"(~word), "r"(1));
}

int main() {
  unsigned* data;
  cudaMalloc(&data, 6 * sizeof(unsigned));
  cudaMemset(data, 0, 6 * sizeof(unsigned));
  fields<<<1, 1>>>(data);
  unsigned result[6];
  cudaMemcpy(result, data, sizeof result, cudaMemcpyDeviceToHost);
  for (unsigned value : result) printf("%x\n", value);
}
