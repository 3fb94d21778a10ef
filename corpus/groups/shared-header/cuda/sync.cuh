#pragma once
#include <cooperative_groups.h>

namespace cg = cooperative_groups;

__device__ inline void settle(const cg::thread_block& block) { block.sync(); }
