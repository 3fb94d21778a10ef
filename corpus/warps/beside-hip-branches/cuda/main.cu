#ifdef __HIP_PLATFORM_AMD__
#define UNIFORM(value) __builtin_amdgcn_readfirstlane(value)
#define OTHER_HALF(value) __shfl_xor(value, 32)
#define FIRST_OF_32(value) __shfl(value, 0, 32)
#define TILE 64
#else
#define UNIFORM(value) __shfl_sync(0xffffffff, value, 0)
#define OTHER_HALF(value) __shfl_xor_sync(0xffffffff, value, 16)
#define FIRST_OF_32(value) __shfl_sync(0xffffffff, value, 0)
#define TILE 128
#endif

__global__ void spread(int* values) {
  values[UNIFORM(threadIdx.x / warpSize) * TILE] = OTHER_HALF(*values) + FIRST_OF_32(*values);
}
