#include <cstdio>
#include <cub/cub.cuh>

using namespace cub;
namespace collectives = cub;

namespace mine {
template <class T>
struct WarpScan {};
}  // namespace mine

template <class... Arguments>
using AnyReduce = cub::WarpReduce<Arguments...>;

__global__ void shift(int* values, mine::WarpScan<int>) {
  typedef WarpReduce<KeyValuePair<int, int>> WarpReduce;
  __shared__ WarpReduce::TempStorage pairs;
  __shared__ collectives::WarpScan<int>::TempStorage sums;
  const unsigned mask = cub::WarpMask<16>(threadIdx.x % 32 / 16);
  int items[2];
  LoadDirectWarpStriped(threadIdx.x, values, items);
  *values = ShuffleUp<16>(items[0], 1, 2, mask) + cub::ShuffleDown<16>(items[1], 1, 12, mask);
}

__global__ void neighbours(int* out) {
  const int v = threadIdx.x;
  const unsigned mask = cub::WarpMask<16>(threadIdx.x % 32 / 16);
  const int moved = ShuffleUp<16>(v, 1, 2, mask) + 100 * ShuffleDown<16>(v, 3, 12, mask);
  out[v] = moved + 10000 * collectives::ShuffleIndex<16>(v, 5, mask) + 1000000 * (mask >> 28);
}

int main() {
  int* out;
  cudaMallocManaged(&out, 64 * sizeof *out);
  neighbours<<<1, 64>>>(out);
  cudaDeviceSynchronize();
  for (int i = 0; i < 64; i += 3) printf("%d\n", out[i]);
}
