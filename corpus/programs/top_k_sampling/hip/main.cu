#include "hipify_support/cub_debug.h"
#include "hipify_support/half_operators.h"
#include "hipify_support/library_versions.h"
#include "hipify_support/warp_size.h"
#include "hipify_support/cuda_functional.h"
#include "hip/hip_runtime.h"
#include <hip/hip_fp16.h>
#include <cfloat>
#include <cstdio>
#include <hipcub/hipcub.hpp>
#include <hipcub/hipcub.hpp>
#include <hipcub/hipcub.hpp>
#include <hipcub/hipcub.hpp>

#if HIPIFY_CUB_VERSION >= 200800
#include "hipify_support/cuda_functional.h"
using MaxOp = hipify::maximum<>;
#else
using MaxOp = hipcub::Max;
#endif

struct RunningTotal {
  float total;
  __device__ float operator()(float aggregate) {
    float before = total;
    total += aggregate;
    return before;
  }
};

template <typename T, int TPB>
__launch_bounds__(TPB) __global__ void sample(const T* weights, int vocab, int k, float coin, int* chosen) {
  using Pair = hipcub::KeyValuePair<int, float>;
  using BlockReduce = hipcub::BlockReduce<Pair, TPB>;
  using BlockScan = hipcub::BlockScan<float, TPB, hipcub::BLOCK_SCAN_WARP_SCANS>;
  using WarpReduce = hipcub::WarpReduce<float, hipify_warp_size>;
  __shared__ union {
    typename BlockReduce::TempStorage reduce;
    typename BlockScan::TempStorage scan;
    typename WarpReduce::TempStorage warps[TPB / 32];
  } temp;
  for (int rank = 0; rank < k; ++rank) {
    Pair best(0, -FLT_MAX);
    for (int i = threadIdx.x; i < vocab; i += TPB) {
      bool taken = false;
      for (int r = 0; r < rank; ++r) taken |= chosen[r] == i;
      if (!taken) best = hipcub::ArgMax()(Pair(i, weights[i]), best);
    }
    best = BlockReduce(temp.reduce).Reduce(best, hipcub::ArgMax());
    if (threadIdx.x == 0) chosen[rank] = best.key;
    __syncthreads();
  }
  RunningTotal prefix{0};
  for (int base = 0; base < vocab; base += TPB) {
    const int i = base + threadIdx.x;
    float w = i < vocab ? static_cast<float>(weights[i]) : 0.f, upto;
    BlockScan(temp.scan).InclusiveSum(w, upto, prefix);
    if (upto > coin && upto - w <= coin) chosen[k] = i;
    __syncthreads();
  }
  const int warp = threadIdx.x / 32;
  const float top = WarpReduce(temp.warps[warp]).Reduce(__half2float(weights[threadIdx.x]), MaxOp{});
  if (threadIdx.x % 32 == 0) chosen[k + 1 + warp] = top;
}

int main() {
  constexpr int vocab = 333, k = 4;
  half* weights;
  int* chosen;
  hipMallocManaged(&weights, vocab * sizeof(half));
  hipMallocManaged(&chosen, (k + 5) * sizeof(int));
  for (int i = 0; i < vocab; i++) weights[i] = i * 73 % 257;
  sample<half, 128><<<1, 128>>>(weights, vocab, k, 30000.5f, chosen);
  HIPIFY_CUB_DEBUG_EXIT(hipDeviceSynchronize());
  printf("top: %d %d %d %d\nsampled: %d\n", chosen[0], chosen[1], chosen[2], chosen[3], chosen[k]);
  printf("of each warp: %d %d %d %d\n", chosen[5], chosen[6], chosen[7], chosen[8]);
}
