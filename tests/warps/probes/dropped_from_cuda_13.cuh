// CUDA 13 has dropped these, so they are recorded through what they stood for.
#pragma once
#define __shfl(...) __shfl_sync(__activemask(), __VA_ARGS__)
#define __shfl_up(...) __shfl_up_sync(__activemask(), __VA_ARGS__)
#define __shfl_down(...) __shfl_down_sync(__activemask(), __VA_ARGS__)
#define __shfl_xor(...) __shfl_xor_sync(__activemask(), __VA_ARGS__)
#define __ballot(vote) __ballot_sync(__activemask(), vote)
#define __any(vote) __any_sync(__activemask(), vote)
#define __all(vote) __all_sync(__activemask(), vote)
#define REGISTER(name, ptx)                     \
  __device__ unsigned name() {                  \
    unsigned value;                             \
    asm("mov.u32 %0, %%" ptx ";" : "=r"(value)); \
    return value;                               \
  }
namespace cub {
REGISTER(LaneId, "laneid")
REGISTER(LaneMaskLt, "lanemask_lt")
REGISTER(LaneMaskLe, "lanemask_le")
REGISTER(LaneMaskGt, "lanemask_gt")
REGISTER(LaneMaskGe, "lanemask_ge")
}  // namespace cub
