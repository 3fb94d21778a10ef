// Stands for <cooperative_groups/memcpy_async.h>. The copy is done at once, and waiting is a barrier.
#ifndef HIPIFY_GROUPS_MEMCPY_H
#define HIPIFY_GROUPS_MEMCPY_H

#include "aligned_size.h"
#include "groups.h"

#ifdef __HIPCC__
extern "C++" {
namespace hipify {
namespace grouping {

template <class T>
struct Alignment { static constexpr size_t bytes = alignof(T); };
template <>
struct Alignment<void> { static constexpr size_t bytes = 1; };

// Neighbouring threads copy neighbouring pieces.
template <size_t Piece, class Group>
HIPIFY_WARP_INLINE void copy_together(const Group& group, void* to, const void* from, size_t bytes) {
  char* const target = static_cast<char*>(__builtin_assume_aligned(to, Piece));
  const char* const source = static_cast<const char*>(__builtin_assume_aligned(from, Piece));
  const size_t whole = bytes / Piece * Piece, rank = group.thread_rank(), threads = group.size();
  for (size_t at = rank * Piece; at < whole; at += threads * Piece) __builtin_memcpy(target + at, source + at, Piece);
  for (size_t at = whole + rank; at < bytes; at += threads) target[at] = source[at];
}

}  // namespace grouping

namespace groups {

template <class Group, class T, class Bytes>
HIPIFY_WARP_INLINE void memcpy_async(const Group& group, T* to, const T* from, const Bytes& bytes) {
  grouping::copy_together<grouping::Alignment<T>::bytes>(group, to, from, bytes);
}

template <class Group, class T, size_t Alignment>
HIPIFY_WARP_INLINE void memcpy_async(const Group& group, T* to, const T* from, const aligned_size_t<Alignment>& bytes) {
  grouping::copy_together<(Alignment < 16 ? Alignment : 16)>(group, to, from, bytes);
}

// This form counts elements, and copies as many as both sides have.
template <class Group, class T, class ToCount, class FromCount>
HIPIFY_WARP_INLINE void memcpy_async(const Group& group, T* to, const ToCount& room, const T* from, const FromCount& count) {
  const size_t elements = size_t(room) < size_t(count) ? size_t(room) : size_t(count);
  grouping::copy_together<alignof(T)>(group, to, from, elements * sizeof(T));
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
