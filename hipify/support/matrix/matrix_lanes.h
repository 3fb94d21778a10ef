// The 32 lanes that share a matrix. NVIDIA's layouts give each row to a quad, which is four lanes in a row.
#ifndef HIPIFY_MATRIX_LANES_H
#define HIPIFY_MATRIX_LANES_H

#include "scalar.h"
#include "warp.h"

#ifdef __HIPCC__
namespace hipify {
namespace matrix {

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

// The low halves of two words, or the high ones.
HIPIFY_WARP_INLINE uint32_t halves_of(uint32_t first, uint32_t second, bool high) {
  return __builtin_amdgcn_perm(second, first, high ? 0x07060302 : 0x05040100);
}

}  // namespace matrix
}  // namespace hipify
#endif
#endif
