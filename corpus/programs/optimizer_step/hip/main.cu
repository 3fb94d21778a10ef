#include "hipify_support/fp8.h"
#include "hipify_support/half_compare.h"
#include "hipify_support/half_convert.h"
#include "hipify_support/half_operators.h"
#include "hip/hip_runtime.h"
#include <hip/hip_bf16.h>
#include <hip/hip_fp8.h>
#include <hip/hip_runtime.h>
#include <cmath>
#include <cstdio>
#include <type_traits>

using bf16 = __hip_bfloat16;
using bf16_2 = __hip_bfloat162;
using fp8 = hipify_fp8_e4m3;
constexpr int TENSORS = 3, ILP = 4;

template <typename T, int N>
struct alignas(sizeof(T) * N) aligned_vector {
  T val[N];
};
struct TensorList {
  void* addresses[3][TENSORS];
  int sizes[TENSORS];
};

__device__ __forceinline__ float atomicMaxFloat(float* addr, float value) {
  return value >= 0 ? __int_as_float(atomicMax((int*)addr, __float_as_int(value)))
                    : __uint_as_float(atomicMin((unsigned int*)addr, __float_as_uint(value)));
}

__device__ __forceinline__ bf16 round_stochastically(float x, unsigned noise) {
  unsigned bits = __float_as_uint(x);
  bits = (bits & 0xffff) > (noise & 0xffff) ? bits | 0xffff : bits & ~0xffff;
  return hipify::float2bfloat16_rn(__uint_as_float(bits));
}

struct Momentum {
  __device__ __forceinline__ void operator()(TensorList& list, volatile int* overflow, float* largest, float rate) {
    auto* weights = static_cast<aligned_vector<bf16, ILP>*>(list.addresses[0][blockIdx.x]);
    auto* grads = static_cast<const bf16_2*>(list.addresses[1][blockIdx.x]);
    auto* moments = static_cast<fp8*>(list.addresses[2][blockIdx.x]);
    for (int i = threadIdx.x; i * ILP < list.sizes[blockIdx.x]; i += blockDim.x) {
      const bf16_2 scale = hipify::float2bfloat162_rn(0.5f);
      const bf16_2 g[2] = {__hmul2(grads[2 * i], scale), grads[2 * i + 1] * scale};
      auto w = weights[i];
#pragma unroll(ILP)
      for (int k = 0; k < ILP; k++) {
        const bf16 grad = k & 1 ? g[k / 2].y : __low2bfloat16(g[k / 2]);
        if (hipify::hisinf(grad) || __hisnan(grad)) {
          *overflow = 1;
          continue;
        }
        const float m = 0.75f * float(moments[i * ILP + k]) + __bfloat162float(grad);
        moments[i * ILP + k] = fp8(m);
        atomicMaxFloat(largest, __habs(grad));
        w.val[k] = round_stochastically(__fmaf_rn(-rate, m, w.val[k]), (i * ILP + k) * 2654435761u >> 7);
      }
      weights[i] = w;
    }
  }
};

template <typename Functor, typename... Args>
__global__ void multi_tensor_apply(TensorList list, Functor functor, Args... args) {
  functor(list, args...);
}

int main() {
  TensorList list = {{}, {8, 132, 400}};
  int* overflow;
  float* largest;
  hipMallocManaged(&overflow, sizeof(int));
  hipMallocManaged(&largest, sizeof(float));
  *largest = *overflow = 0;
  for (int t = 0; t < TENSORS; t++) {
    for (auto& kind : list.addresses) hipMallocManaged(&kind[t], list.sizes[t] * sizeof(bf16));
    for (int i = 0; i < list.sizes[t]; i++) {
      static_cast<bf16*>(list.addresses[0][t])[i] = __float2bfloat16(1 + i % 10);
      static_cast<bf16*>(list.addresses[1][t])[i] = i == 131 ? INFINITY : (i * 13 % 41 - 20) * (t == 2 ? 32.f : 0.25f);
      static_cast<fp8*>(list.addresses[2][t])[i].__x = 0;
    }
  }
  for (int step = 0; step < 3; step++) multi_tensor_apply<<<TENSORS, 64>>>(list, Momentum(), overflow, largest, 1.f / 64);
  if (hipDeviceSynchronize() != hipSuccess) return 1;
  printf("overflow %d, largest gradient %g\n", *overflow, *largest);
  for (int t = 0; t < TENSORS; t++) {
    double weights = 0, moments = 0;
    for (int i = 0; i < list.sizes[t]; i++) {
      weights += __bfloat162float(static_cast<bf16*>(list.addresses[0][t])[i]);
      moments += std::fabs(static_cast<float>(static_cast<fp8*>(list.addresses[2][t])[i]));
    }
    printf("tensor %d: weights %.4f, moments %.4f\n", t, weights, moments);
  }
}
