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
