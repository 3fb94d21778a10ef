// Stands for <cooperative_groups/scan.h>.
#ifndef HIPIFY_GROUPS_SCAN_H
#define HIPIFY_GROUPS_SCAN_H

#include "groups_algorithms.h"

#ifdef __HIPCC__
extern "C++" {
namespace hipify {
namespace grouping {

template <class T>
struct Scanned {
  T inclusive, exclusive;
};

// The first thread's exclusive result is T(), whatever the operator.
template <class Group, class T, class Combine>
HIPIFY_WARP_INLINE Scanned<T> scan_in_warp(const Group& group, T value, Combine& combine) {
  const T inclusive = running_total(group, value, combine), previous = group.shfl_up(inclusive, 1);
  return {inclusive, group.thread_rank() ? previous : T()};
}

template <class T, class Combine>
HIPIFY_WARP_INLINE Scanned<T> scanned(const groups::coalesced_group& group, T value, Combine& combine) {
  return scan_in_warp(group, value, combine);
}

template <unsigned Size, class T, class Combine>
HIPIFY_WARP_INLINE Scanned<T> scanned(const SmallTile<Size>& tile, T value, Combine& combine) {
  return scan_in_warp(tile, value, combine);
}

template <unsigned Size, class T, class Combine>
HIPIFY_WARP_INLINE Scanned<T> scanned(const LargeTile<Size>& tile, T value, Combine& combine) {
  const Scanned<T> own = scan_in_warp(SmallTile<32>(0, 1), value, combine);
  const SmallTile<Size / 32> warps(0, 1);
  const unsigned warp = tile.thread_rank() / 32;
  const T totals = running_total(warps, tile.exchange(own.inclusive, warps.thread_rank()), combine);
  const T before = warps.shfl(totals, warp - 1);
  if (warp == 0) return own;
  return {combine(own.inclusive, before), tile.thread_rank() % 32 ? combine(own.exclusive, before) : before};
}

// A scan that goes on from what an atomic holds, and leaves the grand total there.
template <class Group, class Atomic, class T, class Combine>
HIPIFY_WARP_INLINE Scanned<T> scanned_from(const Group& group, Atomic& target, T value, Combine& combine) {
  const Scanned<T> own = scanned(group, value, combine);
  const unsigned last = group.size() - 1;
  if (group.thread_rank() == last) value = update(target, own.inclusive, combine);
  const T before = group.shfl(value, last);
  // Inside one warp CUDA combines the first thread's T() too, even where it is no identity.
  const bool starts_afresh = group.thread_rank() == 0 && group.size() > warp_size;
  return {combine(before, own.inclusive), starts_afresh ? before : combine(before, own.exclusive)};
}

}  // namespace grouping

namespace groups {

#define HIPIFY_SCAN(kind)                                                                                        \
  template <class Group, class T, class Combine = plus<T>>                                                       \
  HIPIFY_WARP_INLINE T kind##_scan(const Group& group, T value, Combine combine = {}) {                          \
    return grouping::scanned(group, value, combine).kind;                                                        \
  }                                                                                                              \
  template <class Group, class Atomic, class T, class Combine = plus<T>>                                         \
  HIPIFY_WARP_INLINE T kind##_scan_update(const Group& group, Atomic&& target, T value, Combine combine = {}) {  \
    return grouping::scanned_from(group, target, value, combine).kind;                                           \
  }
HIPIFY_SCAN(inclusive)
HIPIFY_SCAN(exclusive)
#undef HIPIFY_SCAN

}  // namespace groups
}  // namespace hipify
}
#endif

#endif
