#include <cooperative_groups.h>

__global__ void apart() { cooperative_groups::this_thread_block().sync(); }
