#pragma once
#include "hipify_support/warp_intrinsics.h"
#include "hipify_support/warp_size.h"

#if defined(__HIP_PLATFORM_AMD__)
#define __shfl_down_sync(members, item, step) __shfl_down(item, step)
#define BROADCAST(item) hipify_shfl(item, 0)
#define LANES HIPIFY_INSTEAD_OF(32, 64)
#define LOG_LANES HIPIFY_INSTEAD_OF(5, 6)
constexpr unsigned long long everyone = HIPIFY_INSTEAD_OF(0xffffffffull, 0xffffffffffffffff);
#else
#define BROADCAST(item) hipify_shfl_sync(everyone, item, 0)
#define LANES 32
#define LOG_LANES 5
constexpr unsigned everyone = 0xffffffff;
#endif

#ifdef __GFX9__
constexpr int last_lane = HIPIFY_INSTEAD_OF(31, 63), stride = HIPIFY_INSTEAD_OF(32, 64);
#else
constexpr int last_lane = 31, stride = 32;
#endif

#ifdef __HIPCC__
__device__ inline unsigned long long votes(bool vote) { return hipify_ballot(vote); }
#else
__device__ inline unsigned votes(bool vote) { return hipify_ballot_sync(everyone, vote); }
#endif
