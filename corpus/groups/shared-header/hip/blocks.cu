#include "hipify_support/groups.h"
#include "hip/hip_runtime.h"
#include "sync.cuh"

__global__ void blocks() { settle(hipify::groups::this_thread_block()); }
