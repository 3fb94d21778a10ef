#include <cstdio>
#include <cuComplex.h>

__device__ float atomicMax(float* address, float value);

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600
__device__ double atomicAdd(double* address, double value) { return *address += value; }
#endif

__device__ inline unsigned long atomicAdd(unsigned long* address, unsigned long value) {
  return atomicAdd(reinterpret_cast<unsigned long long*>(address), value);
}

__device__ inline void atomicAdd(cuDoubleComplex* address, cuDoubleComplex value) {
  atomicAdd(&address->x, value.x);
}

// Compares magnitudes, which HIP's does not.
__device__ float atomicMax(float* address, float value) {
  return __int_as_float(atomicMax(reinterpret_cast<int*>(address), __float_as_int(fabsf(value))));
}

__global__ void peak(float* out) {
  atomicMax(out, 3.0f - threadIdx.x);
  atomicAdd(reinterpret_cast<unsigned long*>(out + 2), 1ul << 24);
}

int main() {
  float* data;
  cudaMalloc(&data, 4 * sizeof(float));
  cudaMemset(data, 0, 4 * sizeof(float));
  peak<<<1, 32>>>(data);
  float result[4];
  cudaMemcpy(result, data, sizeof result, cudaMemcpyDeviceToHost);
  for (float value : result) printf("%a\n", value);
}
