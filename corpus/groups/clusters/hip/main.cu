#include "hipify_support/groups.h"
#include "hip/hip_runtime.h"
#include <hip/hip_cooperative_groups.h>

namespace cg = hipify::groups;

namespace details {
constexpr int first = 0;
}

__global__ void across_blocks(int* out) {
  cg::cluster_group cluster = cg::this_cluster();
  cluster.sync();
  out[details::first] = cg::this_grid().cluster_rank();
}
