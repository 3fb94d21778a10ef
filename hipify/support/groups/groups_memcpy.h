// Stands for <cooperative_groups/memcpy_async.h>. The copy is done at once, and waiting is a barrier.
#ifndef HIPIFY_GROUPS_MEMCPY_H
#define HIPIFY_GROUPS_MEMCPY_H

#include "group_copies.h"
#include "groups.h"

#ifdef __HIPCC__
extern "C++" {
namespace hipify {
namespace groups {

template <class Group, class T, class Bytes>
HIPIFY_WARP_INLINE void memcpy_async(const Group& group, T* to, const T* from, const Bytes& bytes) {
  grouping::copy_together(group.thread_rank(), group.size(), to, from, bytes);
}

// This form counts elements, and copies as many as both sides have.
template <class Group, class T, class ToCount, class FromCount>
HIPIFY_WARP_INLINE void memcpy_async(const Group& group, T* to, const ToCount& room, const T* from, const FromCount& count) {
  const size_t elements = size_t(room) < size_t(count) ? size_t(room) : size_t(count);
  grouping::copy_together(group.thread_rank(), group.size(), to, from, elements * sizeof(T));
}

template <class Group>
HIPIFY_WARP_INLINE void wait(const Group& group) { group.sync(); }
template <unsigned Pending, class Group>
HIPIFY_WARP_INLINE void wait_prior(const Group& group) { group.sync(); }

}  // namespace groups
}  // namespace hipify
}
#endif

#endif
