#include "hipify_support/device_properties.h"
#include "hipify_support/half_math.h"
#include "hipify_support/half_operators.h"
#include "hipify_support/launch_config.h"
#include "hipify_support/ptx.h"
#include "hipify_support/ptx_convert.h"
#include "hipify_support/ptx_float.h"
#include "hipify_support/ptx_half.h"
#include "hipify_support/versions.h"
#include "hipify_support/warp_intrinsics.h"
#include "hip/hip_runtime.h"
#include <hip/hip_fp16.h>
#include "hipify_support/pipeline.h"
#include <stdint.h>
#include <stdio.h>
#include <limits>

#define SHFL_XOR(var, lane_mask) hipify_shfl_xor_sync(uint32_t(-1), var, lane_mask)
constexpr int HEAD = 64, TOKENS = 48, THREADS = 128, GROUP = 8;

inline __device__ float half_to_float(uint16_t h) {
  float f;
  HIPIFY_PTX_VOLATILE((_ptx::cvt_f32_f16(_ops[0], _ops[1]);), _ptx::output_f(f), _ptx::input_h(h));
  return f;
}
inline __device__ float sum(uint32_t v) {
  uint16_t lo, hi;
  HIPIFY_PTX_VOLATILE((_ptx::mov_b32(_ptx::targets(_ops[0], _ops[1]), _ops[2]);), _ptx::output_h(lo), _ptx::output_h(hi), _ptx::input_r(v));
  return half_to_float(lo) + half_to_float(hi);
}
inline __device__ uint32_t fma(uint32_t a, uint32_t b, uint32_t c) {
  uint32_t d;
  HIPIFY_PTX_VOLATILE((_ptx::fma_f16x2<_ptx::dot_rn>(_ops[0], _ops[1], _ops[2], _ops[3]);), _ptx::output_r(d), _ptx::input_r(a), _ptx::input_r(b), _ptx::input_r(c));
  return d;
}
inline __device__ float fast_exp2(float x) {
  float y;
  HIPIFY_PTX((_ptx::ex2_approx_f32<_ptx::dot_ftz>(_ops[0], _ops[1]);), _ptx::output_f(y), _ptx::input_f(x));
  return y;
}

template <bool ASYNC>
__global__ void attend(half2* out, const half* query, const half* cache) {
  extern __shared__ uint4 keys[] __attribute__((aligned(16)));
  __shared__ float logits[TOKENS];
  for (int i = threadIdx.x; i < TOKENS * GROUP; i += THREADS) {
    if constexpr (ASYNC) {
#if HIPIFY_CUDA_ARCH >= 800
      hipify::pipeline_memcpy_async(&keys[i], cache + i * 8, sizeof(uint4));
      hipify::pipeline_commit();
      hipify::pipeline_wait_prior(0);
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
    const half2 v = hipify::hmax2(reinterpret_cast<half2*>(keys)[t * HEAD / 2 + threadIdx.x], __float2half2_rn(-1.f));
    acc = {acc.x * keep + p * __low2float(v), acc.y * keep + p * __high2float(v)};
    total = total * keep + p;
    top = next;
  }
  out[blockIdx.x * HEAD / 2 + threadIdx.x] = __floats2half2_rn(acc.x / total, acc.y / total);
}

int main() {
  half *query, *cache, *out;
  hipMallocManaged(&query, 2 * HEAD * sizeof(half));
  hipMallocManaged(&out, 2 * HEAD * sizeof(half));
  hipMallocManaged(&cache, TOKENS * HEAD * sizeof(half));
  for (int i = 0; i < 2 * HEAD; i++) query[i] = __float2half_rn((i * 7 % 9 - 4) * 0.5f);
  for (int i = 0; i < TOKENS * HEAD; i++) cache[i] = __float2half_rn((i * i % 23 - 11) * 0.25f);
  int device, major;
  hipGetDevice(&device);
  hipifyDeviceGetAttribute(&major, hipDeviceAttributeComputeCapabilityMajor, device);
  auto kernel = major >= 8 ? &attend<true> : &attend<false>;
  hipifyLaunchConfig_t config = {};
  config.gridDim = 2;
  config.blockDim = THREADS;
  config.dynamicSmemBytes = TOKENS * HEAD * sizeof(half);
  if (hipifyLaunchKernelEx(&config, kernel, (half2*)out, query, cache) || hipDeviceSynchronize()) return 1;
  for (int i = 0; i < 2 * HEAD; i += 21) printf("%.2f\n", __half2float(out[i]));
}
