// PTX's instructions and registers for a warp of 32 lanes.
#ifndef HIPIFY_PTX_WARP_H
#define HIPIFY_PTX_WARP_H

#include "ptx.h"
#include "warp.h"

#ifdef __HIPCC__
namespace hipify {
namespace ptx {
namespace warp {

enum Direction { up, down, butterfly, index };

// `limits` holds the last lane of a segment in its lowest byte, and the segment's mask in the next.
__device__ inline void shuffle(Direction direction, Targets<2> results, uint32_t value, uint32_t lane_or_step,
                               uint32_t limits, uint32_t members = ~0u) {
  const int lane = lane_id(), step = lane_or_step & 31, segment = limits >> 8 & 31;
  const int first = lane & segment, last = first | (limits & 31 & ~segment);
  const int source = direction == up ? lane - step : direction == down ? lane + step
                     : direction == butterfly ? lane ^ step : first | (step & ~segment);
  const bool in_range = direction == up ? source >= last : source <= last;
  *results.at[0] = shfl_sync(members, value, in_range ? source : lane);
  *results.at[1] = in_range;
}

template <class... S>
__device__ inline void shuffle(Direction direction, Register& result, S... sources) {
  Register dropped;
  shuffle(direction, targets(result, dropped), sources...);
}

}  // namespace warp

// The forms without .sync take all active lanes.
#define HIPIFY_PTX_SHUFFLE(name, direction)                                    \
  template <class D, class... S>                                               \
  __device__ inline void shfl_sync_##name(D&& result, S... sources) {          \
    warp::shuffle(warp::direction, result, uint32_t(Source(sources).bits)...); \
  }                                                                            \
  template <class D, class... S>                                               \
  __device__ inline void shfl_##name(D&& result, S... sources) { shfl_sync_##name(result, sources...); }

HIPIFY_PTX_SHUFFLE(up_b32, up)
HIPIFY_PTX_SHUFFLE(down_b32, down)
HIPIFY_PTX_SHUFFLE(bfly_b32, butterfly)
HIPIFY_PTX_SHUFFLE(idx_b32, index)

#define HIPIFY_PTX_COLLECTIVE(name, function, T)                                    \
  __device__ inline void name(Register& result, Register value, uint32_t members) { \
    result = function(members, T(value));                                           \
  }
#define HIPIFY_PTX_VOTE(name, function)                   \
  HIPIFY_PTX_COLLECTIVE(vote_sync_##name, function, bool) \
  __device__ inline void vote_##name(Register& result, Register value) { vote_sync_##name(result, value, ~0u); }

HIPIFY_PTX_VOTE(all_pred, all_sync)
HIPIFY_PTX_VOTE(any_pred, any_sync)
HIPIFY_PTX_VOTE(uni_pred, uni_sync)
HIPIFY_PTX_VOTE(ballot_b32, ballot_sync)
HIPIFY_PTX_COLLECTIVE(match_any_sync_b32, match_any_sync, uint32_t)
HIPIFY_PTX_COLLECTIVE(match_any_sync_b64, match_any_sync, uint64_t)
HIPIFY_PTX_COLLECTIVE(redux_sync_add_u32, reduce_add_sync, unsigned)
HIPIFY_PTX_COLLECTIVE(redux_sync_min_u32, reduce_min_sync, unsigned)
HIPIFY_PTX_COLLECTIVE(redux_sync_max_u32, reduce_max_sync, unsigned)
HIPIFY_PTX_COLLECTIVE(redux_sync_add_s32, reduce_add_sync, int)
HIPIFY_PTX_COLLECTIVE(redux_sync_min_s32, reduce_min_sync, int)
HIPIFY_PTX_COLLECTIVE(redux_sync_max_s32, reduce_max_sync, int)
HIPIFY_PTX_COLLECTIVE(redux_sync_and_b32, reduce_and_sync, unsigned)
HIPIFY_PTX_COLLECTIVE(redux_sync_or_b32, reduce_or_sync, unsigned)
HIPIFY_PTX_COLLECTIVE(redux_sync_xor_b32, reduce_xor_sync, unsigned)

__device__ inline void activemask_b32(Register& result) { result = activemask(); }
__device__ inline void bar_warp_sync(uint32_t members) { syncwarp(members); }

__device__ inline Register sreg_laneid() { return lane_id(); }
__device__ inline Register sreg_lanemask_eq() { return lanemask_eq(); }
__device__ inline Register sreg_lanemask_lt() { return lanemask_lt(); }
__device__ inline Register sreg_lanemask_le() { return lanemask_le(); }
__device__ inline Register sreg_lanemask_gt() { return lanemask_gt(); }
__device__ inline Register sreg_lanemask_ge() { return lanemask_ge(); }

}  // namespace ptx
}  // namespace hipify
#endif
#endif
