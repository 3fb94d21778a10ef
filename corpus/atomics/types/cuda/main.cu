#include <cstdio>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

__global__ void gather(unsigned* out) {
  atomicCAS(reinterpret_cast<unsigned short*>(out), (unsigned short)0, (unsigned short)7);
  atomicOr(reinterpret_cast<long long*>(out + 2), 1ll << threadIdx.x);
  atomicAdd(reinterpret_cast<__half*>(out + 4), 0.5f);
  atomicAdd(reinterpret_cast<__half2*>(out + 5), __floats2half2_rn(1, 2));
  atomicAdd(reinterpret_cast<__nv_bfloat16*>(out + 6), __float2bfloat16(1));
}

int main() {
  unsigned* data;
  cudaMalloc(&data, 7 * sizeof(unsigned));
  cudaMemset(data, 0, 7 * sizeof(unsigned));
  gather<<<1, 40>>>(data);
  unsigned result[7];
  cudaMemcpy(result, data, sizeof result, cudaMemcpyDeviceToHost);
  for (unsigned value : result) printf("%x\n", value);
}
