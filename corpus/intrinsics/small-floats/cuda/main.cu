#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#include <cuda/std/limits>

#include <cstdint>
#include <cstdio>

template <class To, class From>
__host__ __device__ int quantised(From x) { return static_cast<To>(x); }

template <class T>
__host__ __device__ void show(float large) {
  const T high = large, low = -large;
  printf("%d %d %d %d", quantised<int8_t>(high), quantised<uint8_t>(high), quantised<uint8_t>(low), quantised<short>(low));
  printf(" from %g to %g\n", double(float(cuda::std::numeric_limits<T>::lowest())), double(float(cuda::std::numeric_limits<T>::max())));
}

__host__ __device__ void show_all(float large) {
  show<__half>(large);
  show<__nv_bfloat16>(large);
  const __nv_bfloat16 wide = large;
  const __nv_fp8x4_e4m3 packed(__floats2half2_rn(1.f, 2.f), __floats2half2_rn(3.f, large));
  const float4 v = static_cast<float4>(packed);
  printf("%d, %g %g %g %g\n", (signed char)wide, v.x, v.y, v.z, v.w);
}

__global__ void on_device(float large) { show_all(large); }

int main() {
  volatile float large = 40000;
  show_all(large);
  fflush(stdout);
  on_device<<<1, 1>>>(large);
  return cudaDeviceSynchronize() != cudaSuccess;
}
