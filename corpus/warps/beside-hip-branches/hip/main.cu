#include "hipify_support/warp_intrinsics.h"
#include "hipify_support/warp_size.h"
#include "hip/hip_runtime.h"
#ifdef __HIP_PLATFORM_AMD__
#define WARP_SIZE 64
#define BROADCAST(value) __shfl(value, 0)
#else
#define WARP_SIZE 32
#define BROADCAST(value) hipify_shfl_sync(0xffffffff, value, 0)
#endif

__global__ void spread(int* values) { values[threadIdx.x / hipify_warp_size * WARP_SIZE] = BROADCAST(*values); }
