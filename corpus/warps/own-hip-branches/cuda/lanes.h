#pragma once

#if defined(__HIP_PLATFORM_AMD__)
#define __shfl_down_sync(members, item, step) __shfl_down(item, step)
#define BROADCAST(item) __shfl(item, 0)
#define LANES 64
#define LOG_LANES 6
constexpr unsigned long long everyone = 0xffffffffffffffff;
#else
#define BROADCAST(item) __shfl_sync(everyone, item, 0)
#define LANES 32
#define LOG_LANES 5
constexpr unsigned everyone = 0xffffffff;
#endif

#ifdef __GFX9__
constexpr int last_lane = 63, stride = 64;
#else
constexpr int last_lane = 31, stride = 32;
#endif

#ifdef __HIPCC__
__device__ inline unsigned long long votes(bool vote) { return __ballot(vote); }
#else
__device__ inline unsigned votes(bool vote) { return __ballot_sync(everyone, vote); }
#endif
