#include <cstdio>

__global__ void clamp(unsigned* out) {
  float huge = 1e20f + out[0], not_a_number = huge * huge - huge * huge;
  out[0] = __float2int_rn(huge);
  out[1] = __float2uint_rz(-huge);
  out[2] = __double2ll_rd(-huge) >> 32;
  out[3] = __float_as_uint(__saturatef(not_a_number));
}

int main() {
  unsigned* data;
  cudaMalloc(&data, 4 * sizeof(unsigned));
  cudaMemset(data, 0, 4 * sizeof(unsigned));
  clamp<<<1, 1>>>(data);
  unsigned result[4];
  cudaMemcpy(result, data, sizeof result, cudaMemcpyDeviceToHost);
  for (unsigned value : result) printf("%x\n", value);
}
