#include <cuda_fp16.h>
#include <cuda_pipeline.h>
#include <stdint.h>
#include <stdio.h>
#include <limits>

#define SHFL_XOR(var, lane_mask) __shfl_xor_sync(uint32_t(-1), var, lane_mask)
constexpr int HEAD = 64, TOKENS = 48, THREADS = 128, GROUP = 8;

inline __device__ float half_to_float(uint16_t h) {
  float f;
  asm volatile("cvt.f32.f16 %0, %1;\n" : "=f"(f) : "h"(h));
  return f;
}
inline __device__ float sum(uint32_t v) {
  uint16_t lo, hi;
  asm volatile("mov.b32 {%0, %1}, %2;\n" : "=h"(lo), "=h"(hi) : "r"(v));
  return half_to_float(lo) + half_to_float(hi);
}
inline __device__ uint32_t fma(uint32_t a, uint32_t b, uint32_t c) {
  uint32_t d;
  asm volatile("fma.rn.f16x2 %0, %1, %2, %3;\n" : "=r"(d) : "r"(a), "r"(b), "r"(c));
  return d;
}
inline __device__ float fast_exp2(float x) {
  float y;
  asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(y) : "f"(x));
  return y;
}

template <bool ASYNC>
__global__ void attend(half2* out, const half* query, const half* cache) {
  extern __shared__ uint4 keys[];
  __shared__ float logits[TOKENS];
  for (int i = threadIdx.x; i < TOKENS * GROUP; i += THREADS) {
    if constexpr (ASYNC) {
#if __CUDA_ARCH__ >= 800
      __pipeline_memcpy_async(&keys[i], cache + i * 8, sizeof(uint4));
      __pipeline_commit();
      __pipeline_wait_prior(0);
#endif
    } else {
      keys[i] = reinterpret_cast<const uint4*>(cache)[i];
    }
  }
  __syncthreads();
  const uint4 q = *reinterpret_cast<const uint4*>(query + blockIdx.x * HEAD + threadIdx.x % GROUP * 8);
  for (int t = threadIdx.x / GROUP; t < TOKENS; t += THREADS / GROUP) {
    const uint4 k = keys[t * GROUP + threadIdx.x % GROUP];
    float qk = sum(fma(q.x, k.x, fma(q.y, k.y, fma(q.z, k.z, fma(q.w, k.w, 0u)))));
#pragma unroll
    for (int mask = GROUP / 2; mask >= 1; mask /= 2) qk += SHFL_XOR(qk, mask);
    if (threadIdx.x % GROUP == 0) logits[t] = qk * 0.125f;
  }
  __syncthreads();
  if (threadIdx.x >= HEAD / 2) return;
  float top = -std::numeric_limits<float>::infinity(), total = 0.f;
  float2 acc = {0.f, 0.f};
  for (int t = 0; t < TOKENS; t++) {
    const float next = fmaxf(top, logits[t]), keep = fast_exp2(top - next), p = exp2f(logits[t] - next);
    const half2 v = __hmax2(reinterpret_cast<half2*>(keys)[t * HEAD / 2 + threadIdx.x], __float2half2_rn(-1.f));
    acc = {acc.x * keep + p * __low2float(v), acc.y * keep + p * __high2float(v)};
    total = total * keep + p;
    top = next;
  }
  out[blockIdx.x * HEAD / 2 + threadIdx.x] = __floats2half2_rn(acc.x / total, acc.y / total);
}

int main() {
  half *query, *cache, *out;
  cudaMallocManaged(&query, 2 * HEAD * sizeof(half));
  cudaMallocManaged(&out, 2 * HEAD * sizeof(half));
  cudaMallocManaged(&cache, TOKENS * HEAD * sizeof(half));
  for (int i = 0; i < 2 * HEAD; i++) query[i] = __float2half_rn((i * 7 % 9 - 4) * 0.5f);
  for (int i = 0; i < TOKENS * HEAD; i++) cache[i] = __float2half_rn((i * i % 23 - 11) * 0.25f);
  int device, major;
  cudaGetDevice(&device);
  cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, device);
  auto kernel = major >= 8 ? &attend<true> : &attend<false>;
  cudaLaunchConfig_t config = {};
  config.gridDim = 2;
  config.blockDim = THREADS;
  config.dynamicSmemBytes = TOKENS * HEAD * sizeof(half);
  if (cudaLaunchKernelEx(&config, kernel, (half2*)out, query, cache) || cudaDeviceSynchronize()) return 1;
  for (int i = 0; i < 2 * HEAD; i += 21) printf("%.2f\n", __half2float(out[i]));
}
