#pragma once
#include "hipify_support/groups.h"
#include <hip/hip_cooperative_groups.h>

namespace cg = hipify::groups;

__device__ inline void settle(const cg::thread_block& block) { block.sync(); }
