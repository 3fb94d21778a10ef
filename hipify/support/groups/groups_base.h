// Cooperative groups: the group of any kind, the block and the grid.
#ifndef HIPIFY_GROUPS_BASE_H
#define HIPIFY_GROUPS_BASE_H

#include "warp.h"

#ifdef __HIPCC__
extern "C++" {
namespace hipify {

// Kept out of `groups`, which projects open with `using namespace`.
namespace grouping {

enum class Kind { lanes, block, grid };

HIPIFY_WARP_INLINE unsigned block_size() { return blockDim.x * blockDim.y * blockDim.z; }
HIPIFY_WARP_INLINE unsigned long long grid_blocks() { return 1ull * gridDim.x * gridDim.y * gridDim.z; }
HIPIFY_WARP_INLINE unsigned long long block_in_grid() {
  return (1ull * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
}

// Some lanes of one warp, and their place among the groups that their parent was split into.
struct Part {
  LaneMask mask;
  unsigned index, siblings;
};

}  // namespace grouping

namespace groups {

class thread_group {
 public:
  HIPIFY_WARP_INLINE explicit thread_group(grouping::Kind kind, grouping::Part part = {}) : kind_(kind), part_(part) {}

  HIPIFY_WARP_INLINE unsigned long long num_threads() const {
    if (kind_ == grouping::Kind::lanes) return lanes::count(part_.mask);
    return grouping::block_size() * (kind_ == grouping::Kind::grid ? grouping::grid_blocks() : 1);
  }
  HIPIFY_WARP_INLINE unsigned long long size() const { return num_threads(); }
  HIPIFY_WARP_INLINE unsigned long long thread_rank() const {
    if (kind_ == grouping::Kind::lanes) return lanes::count(part_.mask & lanemask_lt());
    const unsigned long long blocks_before = kind_ == grouping::Kind::grid ? grouping::block_in_grid() : 0;
    return blocks_before * grouping::block_size() + lanes::rank_in_block();
  }
  HIPIFY_WARP_INLINE void sync() const {
    if (kind_ == grouping::Kind::lanes) syncwarp();
    if (kind_ == grouping::Kind::block) __syncthreads();
    if (kind_ == grouping::Kind::grid) __ockl_grid_sync();
  }

  // Not part of CUDA's interface.
  grouping::Kind kind_;
  grouping::Part part_;
};

class thread_block : public thread_group {
 public:
  struct arrival_token {};

  HIPIFY_WARP_INLINE thread_block() : thread_group(grouping::Kind::block) {}

  static HIPIFY_WARP_INLINE unsigned num_threads() { return grouping::block_size(); }
  static HIPIFY_WARP_INLINE unsigned size() { return num_threads(); }
  static HIPIFY_WARP_INLINE unsigned thread_rank() { return lanes::rank_in_block(); }
  static HIPIFY_WARP_INLINE dim3 group_index() { return dim3(blockIdx.x, blockIdx.y, blockIdx.z); }
  static HIPIFY_WARP_INLINE dim3 thread_index() { return dim3(threadIdx.x, threadIdx.y, threadIdx.z); }
  static HIPIFY_WARP_INLINE dim3 dim_threads() { return dim3(blockDim.x, blockDim.y, blockDim.z); }
  static HIPIFY_WARP_INLINE dim3 group_dim() { return dim_threads(); }
  static HIPIFY_WARP_INLINE void sync() { __syncthreads(); }

  // A split barrier may do all its work in the wait.
  HIPIFY_WARP_INLINE arrival_token barrier_arrive() const { return {}; }
  HIPIFY_WARP_INLINE void barrier_wait(arrival_token&&) const { sync(); }
};

class grid_group : public thread_group {
 public:
  typedef unsigned arrival_token;

  HIPIFY_WARP_INLINE grid_group() : thread_group(grouping::Kind::grid) {}

  static HIPIFY_WARP_INLINE unsigned long long num_blocks() { return grouping::grid_blocks(); }
  static HIPIFY_WARP_INLINE unsigned long long block_rank() { return grouping::block_in_grid(); }
  static HIPIFY_WARP_INLINE unsigned long long num_threads() { return num_blocks() * thread_block::size(); }
  static HIPIFY_WARP_INLINE unsigned long long size() { return num_threads(); }
  static HIPIFY_WARP_INLINE unsigned long long thread_rank() {
    return block_rank() * thread_block::size() + thread_block::thread_rank();
  }
  static HIPIFY_WARP_INLINE dim3 block_index() { return thread_block::group_index(); }
  static HIPIFY_WARP_INLINE dim3 dim_blocks() { return dim3(gridDim.x, gridDim.y, gridDim.z); }
  static HIPIFY_WARP_INLINE dim3 group_dim() { return dim_blocks(); }
  static HIPIFY_WARP_INLINE dim3 dim_threads() {
    return dim3(gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z);
  }
  static HIPIFY_WARP_INLINE dim3 thread_index() {
    return dim3(blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                blockIdx.z * blockDim.z + threadIdx.z);
  }
  HIPIFY_WARP_INLINE bool is_valid() const { return __ockl_grid_is_valid(); }
  HIPIFY_WARP_INLINE void sync() const { __ockl_grid_sync(); }
  HIPIFY_WARP_INLINE arrival_token barrier_arrive() const { return 0; }
  HIPIFY_WARP_INLINE void barrier_wait(arrival_token&&) const { sync(); }
};

class multi_grid_group {
 public:
  HIPIFY_WARP_INLINE unsigned long long num_threads() const { return __ockl_multi_grid_size(); }
  HIPIFY_WARP_INLINE unsigned long long size() const { return num_threads(); }
  HIPIFY_WARP_INLINE unsigned long long thread_rank() const { return __ockl_multi_grid_thread_rank(); }
  HIPIFY_WARP_INLINE unsigned num_grids() const { return __ockl_multi_grid_num_grids(); }
  HIPIFY_WARP_INLINE unsigned grid_rank() const { return __ockl_multi_grid_grid_rank(); }
  HIPIFY_WARP_INLINE bool is_valid() const { return __ockl_multi_grid_is_valid(); }
  HIPIFY_WARP_INLINE void sync() const { __ockl_multi_grid_sync(); }
};

// Tiles larger than a warp declare their own shared memory, so this is empty.
template <unsigned MaxBlockSize = 1024>
struct block_tile_memory {};

HIPIFY_WARP_INLINE thread_block this_thread_block() { return {}; }
template <unsigned MaxBlockSize>
HIPIFY_WARP_INLINE thread_block this_thread_block(block_tile_memory<MaxBlockSize>&) { return {}; }
HIPIFY_WARP_INLINE grid_group this_grid() { return {}; }
HIPIFY_WARP_INLINE multi_grid_group this_multi_grid() { return {}; }

template <class Group>
HIPIFY_WARP_INLINE void sync(const Group& group) { group.sync(); }
template <class Group>
HIPIFY_WARP_INLINE auto thread_rank(const Group& group) -> decltype(group.thread_rank()) { return group.thread_rank(); }
template <class Group>
HIPIFY_WARP_INLINE auto group_size(const Group& group) -> decltype(group.size()) { return group.size(); }

}  // namespace groups
}  // namespace hipify
}
#endif

#endif
