// Cooperative groups: any set of lanes of one warp, and the partitions that are made at run time.
#ifndef HIPIFY_GROUPS_COALESCED_H
#define HIPIFY_GROUPS_COALESCED_H

#include "groups_base.h"

#ifdef __HIPCC__
extern "C++" {
namespace hipify {
namespace grouping {

HIPIFY_WARP_INLINE LaneMask first_lanes(unsigned count) { return lanes::all >> (warp_size - count); }

// The lane of the member with this rank, by halving the range that holds it.
HIPIFY_WARP_INLINE unsigned lane_of_rank(LaneMask mask, unsigned rank) {
  unsigned lane = 0;
  for (unsigned half = warp_size / 2; half; half /= 2) {
    if (lanes::count(mask & first_lanes(lane + half)) <= rank) lane += half;
  }
  return lane;
}

// `chosen` with one bit for each rank instead of one for each lane.
HIPIFY_WARP_INLINE LaneMask by_rank(LaneMask mask, LaneMask chosen) {
  if (mask == lanes::all) return chosen;
  LaneMask ranks = 0;
  for (; chosen; chosen &= chosen - 1) ranks |= LaneMask(1) << lanes::count(mask & ~chosen & (chosen - 1));
  return ranks;
}

// The run of `size` consecutive ranks that holds this thread. The last run may be shorter.
HIPIFY_WARP_INLINE Part run_of_ranks(const groups::thread_group& parent, unsigned size) {
  if (size == 0 || size > warp_size || (size & (size - 1))) __builtin_trap();
  const bool in_warp = parent.kind_ == Kind::lanes;
  const unsigned total = in_warp ? parent.size() : block_size();
  const unsigned rank = in_warp ? parent.thread_rank() : lanes::rank_in_block();
  if (in_warp && total <= size) return parent.part_;
  const unsigned first = rank & ~(size - 1), length = total - first < size ? total - first : size;
  const LaneMask members = in_warp ? parent.part_.mask : lanes::all;
  const unsigned low = lane_of_rank(members, first & lanes::last);
  const unsigned high = lane_of_rank(members, (first + length - 1) & lanes::last);
  return {members & first_lanes(high + 1) & (lanes::all << low), rank / size, (total + size - 1) / size};
}

}  // namespace grouping

namespace groups {

class coalesced_group : public thread_group {
 public:
  HIPIFY_WARP_INLINE explicit coalesced_group(grouping::Part part) : thread_group(grouping::Kind::lanes, part) {}

  HIPIFY_WARP_INLINE unsigned num_threads() const { return lanes::count(part_.mask); }
  HIPIFY_WARP_INLINE unsigned size() const { return num_threads(); }
  HIPIFY_WARP_INLINE unsigned thread_rank() const { return lanes::count(part_.mask & lanemask_lt()); }
  HIPIFY_WARP_INLINE unsigned meta_group_rank() const { return part_.index; }
  HIPIFY_WARP_INLINE unsigned meta_group_size() const { return part_.siblings; }
  HIPIFY_WARP_INLINE void sync() const { syncwarp(); }

  template <class T>
  HIPIFY_WARP_INLINE T shfl(HIPIFY_MAYBE_UNSET T value, HIPIFY_MAYBE_UNSET int rank) const {
    return lanes::read(grouping::lane_of_rank(part_.mask, rank & lanes::last), value);
  }
  template <class T>
  HIPIFY_WARP_INLINE T shfl_up(HIPIFY_MAYBE_UNSET T value, HIPIFY_MAYBE_UNSET unsigned delta) const {
    return shfl(value, thread_rank() - (delta <= thread_rank() ? delta : 0));
  }
  template <class T>
  HIPIFY_WARP_INLINE T shfl_down(HIPIFY_MAYBE_UNSET T value, HIPIFY_MAYBE_UNSET unsigned delta) const {
    return shfl(value, thread_rank() + (delta < size() - thread_rank() ? delta : 0));
  }

  HIPIFY_WARP_INLINE int any(int vote) const { return (lanes::voting(vote) & part_.mask) != 0; }
  HIPIFY_WARP_INLINE int all(int vote) const { return !any(!vote); }
  HIPIFY_WARP_INLINE LaneMask ballot(int vote) const { return by_rank(lanes::voting(vote)); }
  template <class T>
  HIPIFY_WARP_INLINE LaneMask match_any(T value) const {
    return by_rank(match_any_sync(part_.mask, value));
  }
  template <class T>
  HIPIFY_WARP_INLINE LaneMask match_all(T value, int& all_match) const {
    return by_rank(match_all_sync(part_.mask, value, &all_match));
  }

 private:
  HIPIFY_WARP_INLINE LaneMask by_rank(LaneMask chosen) const { return grouping::by_rank(part_.mask, chosen & part_.mask); }
};

HIPIFY_WARP_INLINE coalesced_group coalesced_threads() { return coalesced_group({activemask(), 0, 1}); }

HIPIFY_WARP_INLINE thread_group tiled_partition(const thread_group& parent, unsigned size) {
  return coalesced_group(grouping::run_of_ranks(parent, size));
}
HIPIFY_WARP_INLINE coalesced_group tiled_partition(const coalesced_group& parent, unsigned size) {
  return coalesced_group(grouping::run_of_ranks(parent, size));
}

// `Group` is a coalesced group or a tile of one warp at most.
template <class Group>
HIPIFY_WARP_INLINE coalesced_group binary_partition(const Group& parent, bool side) {
  const LaneMask members = parent.part_.mask, yes = lanes::voting(side) & members;
  const LaneMask peers = side ? yes : members & ~yes;
  return coalesced_group(peers == members ? grouping::Part{peers, 0, 1} : grouping::Part{peers, side, 2});
}

// The parts are numbered in the order of their first lanes.
template <class Group, class Label>
HIPIFY_WARP_INLINE coalesced_group labeled_partition(const Group& parent, Label label) {
  const LaneMask peers = match_any_sync(parent.part_.mask, label);
  const LaneMask leaders = lanes::voting((peers & lanemask_lt()) == 0) & parent.part_.mask;
  return coalesced_group({peers, lanes::count(leaders & ~peers & (peers - 1)), lanes::count(leaders)});
}
template <class Group>
HIPIFY_WARP_INLINE coalesced_group labeled_partition(const Group& parent, bool label) {
  return binary_partition(parent, label);
}

}  // namespace groups
}  // namespace hipify
}
#endif

#endif
