// Cooperative groups: tiles whose size is known at compile time.
#ifndef HIPIFY_GROUPS_TILES_H
#define HIPIFY_GROUPS_TILES_H

#include "groups_coalesced.h"

#ifdef __HIPCC__
extern "C++" {
namespace hipify {
namespace grouping {

constexpr unsigned largest_block = 1024;

// A tile of at most 32 threads.
template <unsigned Size>
class SmallTile : public groups::thread_group {
 public:
  HIPIFY_WARP_INLINE SmallTile(unsigned index, unsigned siblings)
      : thread_group(Kind::lanes, {first_lanes(Size) << first_lane(), index, siblings}) {}

  static __host__ __device__ constexpr unsigned num_threads() { return Size; }
  static __host__ __device__ constexpr unsigned size() { return Size; }
  static HIPIFY_WARP_INLINE unsigned thread_rank() { return lanes::rank_in_block() & (Size - 1); }
  HIPIFY_WARP_INLINE unsigned meta_group_rank() const { return part_.index; }
  HIPIFY_WARP_INLINE unsigned meta_group_size() const { return part_.siblings; }
  static HIPIFY_WARP_INLINE void sync() { syncwarp(); }

  template <class T>
  HIPIFY_WARP_INLINE T shfl(HIPIFY_MAYBE_UNSET T value, HIPIFY_MAYBE_UNSET int rank) const {
    return shfl_sync(part_.mask, value, rank, Size);
  }
  template <class T>
  HIPIFY_WARP_INLINE T shfl_up(HIPIFY_MAYBE_UNSET T value, HIPIFY_MAYBE_UNSET unsigned delta) const {
    return shfl_up_sync(part_.mask, value, delta % 32, Size);
  }
  template <class T>
  HIPIFY_WARP_INLINE T shfl_down(HIPIFY_MAYBE_UNSET T value, HIPIFY_MAYBE_UNSET unsigned delta) const {
    return shfl_down_sync(part_.mask, value, delta % 32, Size);
  }
  template <class T>
  HIPIFY_WARP_INLINE T shfl_xor(HIPIFY_MAYBE_UNSET T value, HIPIFY_MAYBE_UNSET unsigned bits) const {
    return shfl_xor_sync(part_.mask, value, bits % 32, Size);
  }

  HIPIFY_WARP_INLINE unsigned ballot(int vote) const { return (lanes::voting(vote) & part_.mask) >> first_lane(); }
  HIPIFY_WARP_INLINE int any(int vote) const { return ballot(vote) != 0; }
  HIPIFY_WARP_INLINE int all(int vote) const { return ballot(vote) == first_lanes(Size); }
  template <class T>
  HIPIFY_WARP_INLINE unsigned match_any(T value) const {
    return match_any_sync(part_.mask, value) >> first_lane();
  }
  template <class T>
  HIPIFY_WARP_INLINE unsigned match_all(T value, int& all_match) const {
    return match_all_sync(part_.mask, value, &all_match) >> first_lane();
  }

  // Not part of CUDA's interface.
  template <class Parent>
  static HIPIFY_WARP_INLINE void prepare(const Parent&) {}

 private:
  static HIPIFY_WARP_INLINE unsigned first_lane() { return lane_id() & ~(Size - 1); }
};

// A tile of several warps. AMD GPUs have no barrier for a part of a block, so it counts arrivals in
// shared memory. Waiting is safe: a tile holds whole wavefronts, and those advance independently.
template <unsigned Size>
class LargeTile {
 public:
  HIPIFY_WARP_INLINE LargeTile(unsigned index, unsigned siblings) : index_(index), siblings_(siblings) {}

  static __host__ __device__ constexpr unsigned num_threads() { return Size; }
  static __host__ __device__ constexpr unsigned size() { return Size; }
  static HIPIFY_WARP_INLINE unsigned thread_rank() { return lanes::rank_in_block() & (Size - 1); }
  HIPIFY_WARP_INLINE unsigned meta_group_rank() const { return index_; }
  HIPIFY_WARP_INLINE unsigned meta_group_size() const { return siblings_; }

  static HIPIFY_WARP_INLINE void sync() {
    const unsigned ticket = __hip_atomic_fetch_add(arrivals(), 1u, __ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_WORKGROUP);
    const unsigned complete = (ticket | (Size - 1)) + 1;
    wavefront::barrier();
    while (int(__hip_atomic_load(arrivals(), __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_WORKGROUP) - complete) < 0) {
      __builtin_amdgcn_s_sleep(1);
    }
  }

  template <class T>
  HIPIFY_WARP_INLINE T shfl(HIPIFY_MAYBE_UNSET T value, HIPIFY_MAYBE_UNSET unsigned rank) const {
    return exchange(SmallTile<32>(0, 1).shfl(value, rank % 32), rank % Size / 32);
  }
  HIPIFY_WARP_INLINE int any(int vote) const {
    const SmallTile<32> warp(0, 1);
    return warp.any(exchange(warp.any(vote), thread_rank() % warps));
  }
  HIPIFY_WARP_INLINE int all(int vote) const { return !any(!vote); }

  // The rest is not part of CUDA's interface.
  static constexpr unsigned warps = Size / 32;

  // Each warp offers the value of its last lane, and each thread takes that of any warp of the tile.
  template <class T>
  static HIPIFY_WARP_INLINE T exchange(HIPIFY_MAYBE_UNSET T value, unsigned warp) {
    __shared__ unsigned char offers[largest_block / 32][sizeof(T)] __attribute__((aligned(8)));
    const unsigned rank = lanes::rank_in_block();
    if (rank % 32 == 31) __builtin_memcpy(offers[rank / 32], &value, sizeof(T));
    sync();
    __builtin_memcpy(static_cast<void*>(&value), offers[rank / Size * warps + warp], sizeof(T));
    sync();
    return value;
  }

  // The first barrier lets every thread leave an earlier tile's `sync` before the count starts again.
  template <class Parent>
  static HIPIFY_WARP_INLINE void prepare(const Parent& parent) {
    parent.sync();
    if (thread_rank() == 0) *arrivals() = 0;
    parent.sync();
  }

 private:
  static HIPIFY_WARP_INLINE unsigned* arrivals() {
    __shared__ unsigned counts[largest_block / Size];
    return &counts[lanes::rank_in_block() / Size];
  }

  unsigned index_, siblings_;
};

template <unsigned Size, bool IsSmall = (Size <= 32)>
struct TileOfSize { typedef SmallTile<Size> type; };
template <unsigned Size>
struct TileOfSize<Size, false> { typedef LargeTile<Size> type; };

}  // namespace grouping

namespace groups {

template <unsigned Size, class Parent = void>
class thread_block_tile;

template <unsigned Size>
class thread_block_tile<Size, void> : public grouping::TileOfSize<Size>::type {
  static_assert(Size && Size <= grouping::largest_block && (Size & (Size - 1)) == 0,
                "A tile's size must be a power of two, and at most 1024");

 public:
  HIPIFY_WARP_INLINE thread_block_tile(unsigned index, unsigned siblings)
      : grouping::TileOfSize<Size>::type(index, siblings) {}
};

template <unsigned Size, class Parent>
class thread_block_tile : public thread_block_tile<Size> {
 public:
  HIPIFY_WARP_INLINE thread_block_tile() : thread_block_tile<Size>(meta_group_rank(), meta_group_size()) {}

  static HIPIFY_WARP_INLINE unsigned meta_group_rank() { return Parent::thread_rank() / Size; }
  static HIPIFY_WARP_INLINE unsigned meta_group_size() { return (Parent::size() + Size - 1) / Size; }
};

template <unsigned Size, class Parent>
HIPIFY_WARP_INLINE thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
  thread_block_tile<Size>::prepare(parent);
  return {};
}

HIPIFY_WARP_INLINE thread_block_tile<1> this_thread() { return {0, 1}; }

}  // namespace groups
}  // namespace hipify
}
#endif

#endif
