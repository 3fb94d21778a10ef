#include "hipify_support/preferred.h"
#include "hipify_support/versions.h"
#include "hip/hip_runtime.h"
#include <cstdio>
#include <hip/hip_complex.h>

__device__ float HIPIFY_PREFERRED atomicMax(float* address, float value);

#if defined(HIPIFY_CUDA_ARCH) && HIPIFY_CUDA_ARCH < 600
__device__ double atomicAdd(double* address, double value) { return *address += value; }
#endif

__device__ inline unsigned long HIPIFY_PREFERRED atomicAdd(unsigned long* address, unsigned long value) {
  return atomicAdd(reinterpret_cast<unsigned long long*>(address), value);
}

__device__ inline void atomicAdd(hipDoubleComplex* address, hipDoubleComplex value) {
  atomicAdd(&address->x, value.x);
}

// Compares magnitudes, which HIP's does not.
__device__ float HIPIFY_PREFERRED atomicMax(float* address, float value) {
  return __int_as_float(atomicMax(reinterpret_cast<int*>(address), __float_as_int(fabsf(value))));
}

__global__ void peak(float* out) {
  atomicMax(out, 3.0f - threadIdx.x);
  atomicAdd(reinterpret_cast<unsigned long*>(out + 2), 1ul << 24);
}

int main() {
  float* data;
  hipMalloc(&data, 4 * sizeof(float));
  hipMemset(data, 0, 4 * sizeof(float));
  peak<<<1, 32>>>(data);
  float result[4];
  hipMemcpy(result, data, sizeof result, hipMemcpyDeviceToHost);
  for (float value : result) printf("%a\n", value);
}
