#include <cstdio>

__global__ void pick(unsigned* out) {
  unsigned long long both;
  unsigned low = 3 + out[0], high = 9;
  asm("{\n\t"
      ".reg .pred p;\n\t"
      ".reg .b32 t<2>;\n\t"        // two temporaries
      "setp.lt.u32 p, %1, %2;\n\t"
      "selp.b32 t0, %2, %1, p;\n\t"
      "mov.b32 t1, 0f3F800000;\n\t"
      "@!p neg.s32 t1, t1;\n\t"
      "mov.b64 %0, "
      "{t0, t1};\n"
      "}"
      : "=l"(both)
      : "r"(low),
        "r"(high));
  __asm__ __volatile__(R"(
    mov.b64 {%0, %1}, %2;
  )" : "=r"(out[0]), "=r"(out[1]) : "l"(both));
  asm("shl.b32 %0, %1, 4;" : "=r"(out[2]) : "r"(high));
}

int main() {
  unsigned* data;
  cudaMalloc(&data, 3 * sizeof(unsigned));
  cudaMemset(data, 0, 3 * sizeof(unsigned));
  pick<<<1, 1>>>(data);
  unsigned result[3];
  cudaMemcpy(result, data, sizeof result, cudaMemcpyDeviceToHost);
  for (unsigned value : result) printf("%x\n", value);
}
