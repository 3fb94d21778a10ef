// Stands for <cooperative_groups/reduce.h>.
#ifndef HIPIFY_GROUPS_REDUCE_H
#define HIPIFY_GROUPS_REDUCE_H

#include "groups_algorithms.h"

#ifdef __HIPCC__
extern "C++" {
namespace hipify {
namespace grouping {

template <unsigned Size, class T, class Combine>
HIPIFY_WARP_INLINE T total(const SmallTile<Size>& tile, T value, Combine& combine) {
  for (unsigned step = Size / 2; step; step /= 2) value = combine(value, tile.shfl_xor(value, step));
  return value;
}

template <unsigned Size, class T, class Combine>
HIPIFY_WARP_INLINE T total(const LargeTile<Size>& tile, T value, Combine& combine) {
  const T of_a_warp = tile.exchange(total(SmallTile<32>(0, 1), value, combine), tile.thread_rank() % tile.warps);
  return total(SmallTile<Size / 32>(0, 1), of_a_warp, combine);
}

template <class T, class Combine>
HIPIFY_WARP_INLINE T total(const groups::coalesced_group& group, T value, Combine& combine) {
  if (warp_size == 32 && group.size() == 32) return total(SmallTile<32>(0, 1), value, combine);
  return group.shfl(running_total(group, value, combine), group.size() - 1);
}

template <class Target, class T>
HIPIFY_WARP_INLINE auto assign(Target& target, T value) -> decltype(target.store(value)) { target.store(value); }
template <class Target, class T>
HIPIFY_WARP_INLINE void assign(Target* target, T value) { *target = value; }

}  // namespace grouping

namespace groups {

template <class Group, class T, class Combine>
HIPIFY_WARP_INLINE auto reduce(const Group& group, T value, Combine combine) ->
    typename std::decay<decltype(combine(value, value))>::type {
  return grouping::total(group, value, combine);
}

template <class Group, class Atomic, class T, class Combine>
HIPIFY_WARP_INLINE void reduce_update_async(const Group& group, Atomic&& target, T value, Combine combine) {
  value = grouping::total(group, value, combine);
  if (group.thread_rank() == 0) grouping::update(target, value, combine);
}

// The target is a pointer or an atomic.
template <class Group, class Target, class T, class Combine>
HIPIFY_WARP_INLINE void reduce_store_async(const Group& group, Target&& target, T value, Combine combine) {
  value = grouping::total(group, value, combine);
  if (group.thread_rank() == 0) grouping::assign(target, value);
}

}  // namespace groups
}  // namespace hipify
}
#endif

#endif
