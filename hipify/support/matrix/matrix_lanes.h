// The 32 lanes that share a matrix. NVIDIA's layouts give each row to a quad, which is four lanes in a row.
#ifndef HIPIFY_MATRIX_LANES_H
#define HIPIFY_MATRIX_LANES_H

#include "scalar.h"
#include "warp.h"

#ifdef __HIPCC__
namespace hipify {
namespace matrix {

// Of an operand's element, its line and k. Of an accumulator's, its row and column.
struct Place { unsigned first, second; };

HIPIFY_WARP_INLINE unsigned lane() { return wavefront::lane() & 31; }
HIPIFY_WARP_INLINE unsigned quad() { return lane() / 4; }
HIPIFY_WARP_INLINE unsigned in_quad() { return lane() % 4; }

// The word of one of these 32 lanes.
HIPIFY_WARP_INLINE uint32_t from_lane(unsigned source, uint32_t word) {
  return wavefront::read((wavefront::lane() & 32) + source, word);
}
HIPIFY_WARP_INLINE uint64_t from_lane(unsigned source, uint64_t word) {
  return from_lane(source, uint32_t(word)) | uint64_t(from_lane(source, uint32_t(word >> 32))) << 32;
}

// The word of the lane that `Sources` names for this lane's place in its quad, with two bits for each place.
template <int Sources>
HIPIFY_WARP_INLINE uint32_t from_quad(uint32_t word) { return __builtin_amdgcn_mov_dpp(int(word), Sources, 15, 15, true); }

// Of two lanes of a quad that differ in `Bit`, the first gives its y for the second's x.
template <int Bit>
HIPIFY_WARP_INLINE void trade(uint32_t& x, uint32_t& y) {
  constexpr int partners = 0xe4 ^ 0x55 * Bit;
  const uint32_t their_x = from_quad<partners>(x), their_y = from_quad<partners>(y);
  x = lane() & Bit ? their_y : x;
  y = lane() & Bit ? y : their_x;
}

// The low halves of two words, or the high ones.
HIPIFY_WARP_INLINE uint32_t halves_of(uint32_t first, uint32_t second, bool high) {
  return __builtin_amdgcn_perm(second, first, high ? 0x07060302 : 0x05040100);
}

}  // namespace matrix
}  // namespace hipify
#endif
#endif
