#define CUB_NS_PREFIX namespace solver {
#define CUB_NS_POSTFIX }
#define CUB_NS_QUALIFIER ::solver::cub

#include <cub/block/block_reduce.cuh>

__global__ void sum(int* values) {
  using Reduce = solver::cub::BlockReduce<int, 64>;
  __shared__ CUB_NS_QUALIFIER::BlockReduce<int, 64>::TempStorage scratch;
  values[0] = Reduce(scratch).Sum(values[threadIdx.x]);
}
