#include <cub/cub.cuh>
using namespace cub;

#include "solver.cuh"
using namespace solver;

__global__ void shrink(const float* from, __nv_fp8_e4m3* to) {
  __shared__ BlockReduce<float, 64>::TempStorage storage;
  float sum = BlockReduce<float, 64>(storage).Sum(from[threadIdx.x]);
  if (threadIdx.x == 0) *to = narrowed(sum);
}
