#include "hipify_support/warp_intrinsics.h"
#include "hipify_support/warp_size.h"
#include "hip/hip_runtime.h"
#ifdef __HIP_PLATFORM_AMD__
#define UNIFORM(value) __builtin_amdgcn_readfirstlane(value)
#define OTHER_HALF(value) __shfl_xor(value, 32)
#define FIRST_OF_32(value) hipify_shfl(value, 0, 32)
#define TILE 64
#else
#define UNIFORM(value) hipify_shfl_sync(0xffffffff, value, 0)
#define OTHER_HALF(value) hipify_shfl_xor_sync(0xffffffff, value, 16)
#define FIRST_OF_32(value) hipify_shfl_sync(0xffffffff, value, 0)
#define TILE 128
#endif

__global__ void spread(int* values) {
  values[UNIFORM(threadIdx.x / hipify_warp_size) * TILE] = OTHER_HALF(*values) + FIRST_OF_32(*values);
}
