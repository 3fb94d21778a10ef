// The copy behind every memcpy_async. AMD GPUs have no asynchronous one, so it is done on return.
#ifndef HIPIFY_GROUP_COPIES_H
#define HIPIFY_GROUP_COPIES_H

#include "aligned_size.h"
#include "scalar.h"

#ifdef HIPIFY_HAS_SCALAR
extern "C++" {
namespace hipify {
namespace grouping {

// The bytes that can be copied at once, by the type of the elements and that of the size.
template <class T, class Size>
struct Piece { static constexpr size_t bytes = alignof(T); };
template <class Size>
struct Piece<void, Size> { static constexpr size_t bytes = 1; };
template <class T, size_t Alignment>
struct Piece<T, aligned_size_t<Alignment> > { static constexpr size_t bytes = Alignment < 16 ? Alignment : 16; };
template <size_t Alignment>
struct Piece<void, aligned_size_t<Alignment> > : Piece<char, aligned_size_t<Alignment> > {};

// Neighbouring threads copy neighbouring pieces.
template <class T, class Size>
HIPIFY_SCALAR void copy_together(size_t rank, size_t threads, T* to, const T* from, const Size& size) {
  constexpr size_t piece = Piece<T, Size>::bytes;
  char* const target = static_cast<char*>(__builtin_assume_aligned(to, piece));
  const char* const source = static_cast<const char*>(__builtin_assume_aligned(from, piece));
  const size_t bytes = size, whole = bytes / piece * piece;
  for (size_t at = rank * piece; at < whole; at += threads * piece) __builtin_memcpy(target + at, source + at, piece);
  for (size_t at = whole + rank; at < bytes; at += threads) target[at] = source[at];
}

}  // namespace grouping
}  // namespace hipify
}
#endif

#endif
