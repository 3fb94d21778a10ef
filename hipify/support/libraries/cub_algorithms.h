// Mends two parts of rocPRIM that CUB's device algorithms reach. It has to be read before rocPRIM's own headers.
#ifndef HIPIFY_CUB_ALGORITHMS_H
#define HIPIFY_CUB_ALGORITHMS_H
#if defined(__HIPCC__) && __has_include(<rocprim/config.hpp>)

#include <stdint.h>

#include <rocprim/config.hpp>

#include "preferred.h"

BEGIN_ROCPRIM_NAMESPACE
struct identity_decomposer;

namespace detail {
namespace temp_storage {

// CUB takes scratch space at any address, and asks for enough to align it. rocPRIM takes it to be aligned.
template <class Parts>
__host__ __device__ hipError_t partition(void* const scratch, size_t& bytes, Parts parts) HIPIFY_STAND_IN {
  constexpr size_t alignment = 256;
  const size_t needed = parts.get_layout().size, skipped = -reinterpret_cast<uintptr_t>(scratch) % alignment;
  if (!scratch) return bytes = needed + alignment, hipSuccess;
  if (bytes < needed + skipped) return hipErrorInvalidValue;
  parts.set_storage(static_cast<char*>(scratch) + skipped);
  return hipSuccess;
}

}  // namespace temp_storage

template <bool Descending, bool UseRadixMask, class T, class Decomposer>
struct radix_merge_compare;

// rocPRIM makes the mask of a sort's bits with a shift that overflows when they include the key's last.
#define HIPIFY_MASKED_ORDER(Key)                                                                     \
  template <bool Descending>                                                                         \
  struct radix_merge_compare<Descending, true, Key, identity_decomposer> {                           \
    Key mask;                                                                                        \
    template <class... Decomposer>                                                                   \
    __host__ __device__ radix_merge_compare(unsigned first, unsigned count, Decomposer...)           \
        : mask(count ? static_cast<Key>(~0ull >> (64 - count) << first) : 0) {}                      \
    __device__ bool operator()(Key a, Key b) const { return Descending ? (b & mask) < (a & mask) : (a & mask) < (b & mask); } \
  };

HIPIFY_MASKED_ORDER(int)
HIPIFY_MASKED_ORDER(unsigned)
HIPIFY_MASKED_ORDER(long)
HIPIFY_MASKED_ORDER(unsigned long)
HIPIFY_MASKED_ORDER(long long)
HIPIFY_MASKED_ORDER(unsigned long long)

}  // namespace detail
END_ROCPRIM_NAMESPACE

#endif
#endif
