#include <cstdio>

__global__ void reverse_bits(float* values) {
  union {
    float value;
    unsigned bits;
  };
  value = values[threadIdx.x];
  asm("brev.b32 %0, %0;" : "+r"(bits));
  values[threadIdx.x] = value;
}

int main() {
  float* out;
  cudaMallocManaged(&out, 2 * sizeof *out);
  out[0] = 1.0003f, out[1] = -0.3f;
  reverse_bits<<<1, 2>>>(out);
  cudaDeviceSynchronize();
  for (int i = 0; i < 2; ++i) printf("%a\n", out[i]);
}
