#include "hipify_support/atomics.h"
#include "hipify_support/cache_hints.h"
#include "hipify_support/half_convert.h"
#include "hipify_support/half_operators.h"
#include "hipify_support/min_max.h"
#include "hipify_support/versions.h"
#include "hip/hip_runtime.h"
#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>
#include <cstdint>
#include <iostream>
#include <type_traits>
#include <vector>

#define HOST_DEVICE __host__ __device__
#define KERNEL_LOOP(i, n) for (int64_t i = blockIdx.x * blockDim.x + threadIdx.x; i < (n); i += blockDim.x * gridDim.x)
#define DISPATCH_CASE(tag, type, ...) case tag: { using scalar_t = type; return __VA_ARGS__(); }
#define DISPATCH(kind, ...) [&] { switch (kind) { \
    DISPATCH_CASE(Half, __half, __VA_ARGS__) DISPATCH_CASE(BFloat16, __hip_bfloat16, __VA_ARGS__) \
    DISPATCH_CASE(Double, double, __VA_ARGS__) DISPATCH_CASE(Long, int64_t, __VA_ARGS__) } }()
enum ScalarType { Half, BFloat16, Double, Long };

template <typename T> struct Accumulator { using type = T; };
template <> struct Accumulator<__half> { using type = float; };
template <> struct Accumulator<__hip_bfloat16> { using type = float; };

#if defined(HIPIFY_CUDA_ARCH) && HIPIFY_CUDA_ARCH < 600
static inline __device__ double atomicAdd(double* address, double val) {
  unsigned long long *word = (unsigned long long*)address, old = *word, assumed;
  do {
    assumed = old;
    old = atomicCAS(word, assumed, __double_as_longlong(val + __longlong_as_double(assumed)));
  } while (assumed != old);
  return __longlong_as_double(old);
}
#endif

namespace ops {
inline __device__ void gpuAtomicAdd(double* address, double val) { atomicAdd(address, val); }
inline __device__ void gpuAtomicAdd(int64_t* address, int64_t val) {
  atomicAdd(reinterpret_cast<unsigned long long int*>(address), static_cast<unsigned long long int>(val));
}
inline __device__ void gpuAtomicAdd(__half* address, __half val) {
  const bool low = reinterpret_cast<std::uintptr_t>(address) % sizeof(__half2) == 0;
  __half2 both;
  both.x = low ? val : hipify::int2half_rz(0);
  both.y = low ? hipify::int2half_rz(0) : val;
  atomicAdd(reinterpret_cast<__half2*>(low ? address : address - 1), both);
}
inline __device__ void gpuAtomicAdd(__hip_bfloat16* address, __hip_bfloat16 val) {
#if defined(HIPIFY_CUDA_ARCH) && HIPIFY_CUDA_ARCH < 800
  unsigned int *word = (unsigned int*)((char*)address - ((size_t)address & 2)), old = *word, assumed;
  do {
    assumed = old;
    __hip_bfloat16_raw raw;
    raw.x = (size_t)address & 2 ? old >> 16 : old & 0xffff;
    raw = hipify::float2bfloat16_rn(__bfloat162float(raw) + __bfloat162float(val));
    old = (size_t)address & 2 ? (old & 0xffff) | (raw.x << 16) : (old & 0xffff0000) | raw.x;
    old = atomicCAS(word, assumed, old);
  } while (assumed != old);
#else
  atomicAdd(address, val);
#endif
}

template <typename T> HOST_DEVICE constexpr T clamp(T v, T lo, T hi) { return v < lo ? lo : hi < v ? hi : v; }

template <typename scalar_t, typename F>
__global__ void scatter(scalar_t* weight, const scalar_t* __restrict__ grad, int64_t n, int64_t width, F row_of) {
  using acc_t = typename Accumulator<scalar_t>::type;
  KERNEL_LOOP(i, n) {
    acc_t g = clamp<acc_t>(static_cast<acc_t>(__ldg(grad + i)), -2, 3);
    gpuAtomicAdd(weight + ::min(row_of(i / width), (int64_t)2) * width + i % width, static_cast<scalar_t>(g));
  }
}
}  // namespace ops

template <typename scalar_t>
void backward(const char* name) {
  const int64_t width = 2, n = 120;
  std::vector<scalar_t> host(n);
  for (int i = 0; i < n; i++) host[i] = static_cast<scalar_t>(static_cast<float>(i * 5 % 9 - 3));
  scalar_t *grad, *weight;
  hipMalloc(&grad, n * sizeof(scalar_t));
  hipMalloc(&weight, 6 * sizeof(scalar_t));
  hipMemset(weight, 0, 6 * sizeof(scalar_t));
  hipMemcpy(grad, host.data(), n * sizeof(scalar_t), hipMemcpyDefault);
  ops::scatter<scalar_t><<<dim3(std::min<int64_t>(n / 64, 4096)), 96>>>(
      weight, grad, n, width, [=] __device__(int64_t token) -> int64_t { return token * token % 7; });
  hipMemcpy(host.data(), weight, 6 * sizeof(scalar_t), hipMemcpyDefault);
  std::cout << name;
  for (int i = 0; i < 6; i++) std::cout << ' ' << static_cast<float>(host[i]);
  std::cout << std::endl;
}

int main() {
  const char* names[] = {"half", "bfloat16", "double", "long"};
  for (ScalarType kind : {Half, BFloat16, Double, Long}) DISPATCH(kind, [&] { backward<scalar_t>(names[kind]); });
  return hipDeviceSynchronize() != hipSuccess;
}
