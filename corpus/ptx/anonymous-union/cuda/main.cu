__global__ void reverse_bits(float* values) {
  union {
    float value;
    unsigned bits;
  };
  value = values[threadIdx.x];
  asm("brev.b32 %0, %0;" : "+r"(bits));
  values[threadIdx.x] = value;
}
