// CUB's warp helpers. hipCUB's count a wavefront's lanes, and its shuffles ignore their bounds.
#ifndef HIPIFY_WARP_CUB_H
#define HIPIFY_WARP_CUB_H

#include "warp.h"

#define HIPIFY_PTX_WARP_THREADS HIPIFY_WARP_LANES
#define HIPIFY_PTX_LOG_WARP_THREADS (HIPIFY_WARP_LANES == 64 ? 6 : 5)
#define HIPIFY_WARP_THREADS(architecture) HIPIFY_PTX_WARP_THREADS
#define HIPIFY_LOG_WARP_THREADS(architecture) HIPIFY_PTX_LOG_WARP_THREADS

#ifdef __HIPCC__
extern "C++" {
namespace hipify {

HIPIFY_WARP_INLINE unsigned LaneId() { return lane_id(); }
HIPIFY_WARP_INLINE unsigned WarpId() { return warp_id(); }
HIPIFY_WARP_INLINE LaneMask LaneMaskLt() { return lanemask_lt(); }
HIPIFY_WARP_INLINE LaneMask LaneMaskLe() { return lanemask_le(); }
HIPIFY_WARP_INLINE LaneMask LaneMaskGt() { return lanemask_gt(); }
HIPIFY_WARP_INLINE LaneMask LaneMaskGe() { return lanemask_ge(); }
HIPIFY_WARP_INLINE void WARP_SYNC(Members mask) { syncwarp(mask); }
HIPIFY_WARP_INLINE int WARP_ANY(int vote, Members mask) { return any_sync(mask, vote); }
HIPIFY_WARP_INLINE int WARP_ALL(int vote, Members mask) { return all_sync(mask, vote); }
HIPIFY_WARP_INLINE LaneMask WARP_BALLOT(int vote, Members mask) { return ballot_sync(mask, vote); }

// Only logical warps whose size is a power of two share a warp.
template <int Threads, int Architecture = 0>
HIPIFY_WARP_INLINE LaneMask WarpMask(unsigned logical_warp) {
  const bool shares = Threads < warp_size && (Threads & (Threads - 1)) == 0;
  return lanes::all >> (warp_size - Threads) << (shares ? logical_warp * Threads : 0);
}

template <int Threads, class T>
HIPIFY_WARP_INLINE T ShuffleUp(HIPIFY_MAYBE_UNSET T value, int delta, int first_thread, Members) {
  const int source = int(lane_id()) - int(delta & lanes::last);
  const int first = lanes::segment_first(Threads) | (first_thread & ~lanes::segment_bits(Threads));
  return lanes::read(source >= first ? source : lane_id(), value);
}

template <int Threads, class T>
HIPIFY_WARP_INLINE T ShuffleDown(HIPIFY_MAYBE_UNSET T value, int delta, int last_thread, Members) {
  const unsigned source = lane_id() + (delta & lanes::last);
  const unsigned last = lanes::segment_first(Threads) | (last_thread & ~lanes::segment_bits(Threads));
  return lanes::read(source <= last ? source : lane_id(), value);
}

template <int Threads, class T>
HIPIFY_WARP_INLINE T ShuffleIndex(HIPIFY_MAYBE_UNSET T value, int source, Members mask) {
  return shfl_sync(mask, value, source, Threads);
}

// The lanes whose lowest `Bits` bits equal this lane's.
template <int Bits, int Threads = warp_size>
HIPIFY_WARP_INLINE LaneMask MatchAny(unsigned label) {
  return match_any_sync(lanes::all >> (warp_size - Threads), label & (~0u >> (32 - Bits)));
}

}  // namespace hipify
}
#endif

#endif
