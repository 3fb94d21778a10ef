#include "sync.cuh"

__global__ void blocks() { settle(cooperative_groups::this_thread_block()); }
