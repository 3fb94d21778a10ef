#include "hipify_support/warp_cub.h"
#include "hipify_support/warp_size.h"
#include "hip/hip_runtime.h"
#include <cstdio>
#include <hipcub/hipcub.hpp>

using namespace hipcub;
namespace collectives = hipcub;

namespace mine {
template <class T>
struct WarpScan {};
}  // namespace mine

template <class... Arguments>
using AnyReduce = hipcub::WarpReduce<Arguments...>;

__global__ void shift(int* values, mine::WarpScan<int>) {
  typedef WarpReduce<KeyValuePair<int, int>, hipify_warp_size> WarpReduce;
  __shared__ WarpReduce::TempStorage pairs;
  __shared__ collectives::WarpScan<int, hipify_warp_size>::TempStorage sums;
  const unsigned mask = hipify::WarpMask<16>(threadIdx.x % 32 / 16);
  int items[2];
  LoadDirectWarpStriped(threadIdx.x, values, items);
  *values = hipify::ShuffleUp<16>(items[0], 1, 2, mask) + hipify::ShuffleDown<16>(items[1], 1, 12, mask);
}

__global__ void neighbours(int* out) {
  const int v = threadIdx.x;
  const unsigned mask = hipify::WarpMask<16>(threadIdx.x % 32 / 16);
  const int moved = hipify::ShuffleUp<16>(v, 1, 2, mask) + 100 * hipify::ShuffleDown<16>(v, 3, 12, mask);
  out[v] = moved + 10000 * hipify::ShuffleIndex<16>(v, 5, mask) + 1000000 * (mask >> 28);
}

int main() {
  int* out;
  hipMallocManaged(&out, 64 * sizeof *out);
  neighbours<<<1, 64>>>(out);
  hipDeviceSynchronize();
  for (int i = 0; i < 64; i += 3) printf("%d\n", out[i]);
}
