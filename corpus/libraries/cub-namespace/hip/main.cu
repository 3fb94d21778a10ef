#include "hip/hip_runtime.h"
#define CUB_NS_PREFIX namespace solver {
namespace hipcub {} namespace solver { namespace hipcub = ::hipcub; }
#define CUB_NS_POSTFIX }
#define CUB_NS_QUALIFIER ::solver::hipcub

#include <hipcub/hipcub.hpp>

__global__ void sum(int* values) {
  using Reduce = solver::hipcub::BlockReduce<int, 64>;
  __shared__ CUB_NS_QUALIFIER::BlockReduce<int, 64>::TempStorage scratch;
  values[0] = Reduce(scratch).Sum(values[threadIdx.x]);
}
