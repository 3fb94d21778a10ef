// Between a mask's bits and one word for each lane, a vector of the host at a time.
#pragma once
#include "instructions/lanewise.h"

namespace emulator {

using WordGroup = u32 __attribute__((vector_size(4 * GROUP)));
using FloatGroup = f32 __attribute__((vector_size(4 * GROUP)));

inline size_t groups_in(u64 mask) { return mask ? (63 - __builtin_clzll(mask)) / GROUP + 1 : 0; }

inline WordGroup spread_group(u64 mask) {
  constexpr WordGroup bits = {1, 2, 4, 8, 16, 32, 64, 128};
  return (u32(mask) & bits) == bits;
}

inline void spread_mask(u64 mask, u32* words, size_t groups) {
  for (; groups; --groups, words += GROUP, mask >>= GROUP) write_at(words, spread_group(mask));
}

inline u64 gather_mask(const u32* words, size_t groups) {
  u64 mask = 0;
  while (groups--) mask = mask << GROUP | __builtin_ia32_movmskps256(read_at<FloatGroup>(words + groups * GROUP));
  return mask;
}

// Copies the lanes that are in the mask.
inline void blend(const u32* from, u32* to, u64 mask) {
  for (; mask; from += GROUP, to += GROUP, mask >>= GROUP)
    write_at(to, spread_group(mask) ? read_at<WordGroup>(from) : read_at<WordGroup>(to));
}

}  // namespace emulator
