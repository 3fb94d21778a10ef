#include "hipify_support/fp8.h"
#include "hip/hip_runtime.h"
#include <hipcub/hipcub.hpp>
using namespace hipcub;

#include "solver.cuh"
using namespace solver;

__global__ void shrink(const float* from, hipify_fp8_e4m3* to) {
  __shared__ BlockReduce<float, 64>::TempStorage storage;
  float sum = BlockReduce<float, 64>(storage).Sum(from[threadIdx.x]);
  if (threadIdx.x == 0) *to = narrowed(sum);
}
