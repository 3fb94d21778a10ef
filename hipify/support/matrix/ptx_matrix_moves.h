// PTX's ldmatrix, stmatrix and movmatrix. A matrix has 8 rows of 8 halves, and lane t of quad g holds word t of row g.
#ifndef HIPIFY_PTX_MATRIX_MOVES_H
#define HIPIFY_PTX_MATRIX_MOVES_H

#include "matrix_lanes.h"
#include "ptx_memory.h"

#ifdef __HIPCC__
namespace hipify {
namespace ptx {

constexpr Modifiers dot_trans = 1;

namespace moves {

typedef uint32_t __attribute__((may_alias)) Word;
typedef uint16_t __attribute__((may_alias)) Half;

// Lane 8 * index + n gives the address of row n. A generic address ends in the offset in shared memory.
template <class T>
HIPIFY_WARP_INLINE T* element(Address own, unsigned index, unsigned row, unsigned column) {
  return static_cast<T*>(cvta_shared_to_generic(matrix::from_lane(8 * index + row, uint32_t(own.at)) + column * sizeof(T)));
}

HIPIFY_WARP_INLINE Word& word(Address own, unsigned index) {
  return *element<Word>(own, index, matrix::quad(), matrix::in_quad());
}

HIPIFY_WARP_INLINE Half& transposed_half(Address own, unsigned index, unsigned which) {
  return *element<Half>(own, index, 2 * matrix::in_quad() + which, matrix::quad());
}

template <Modifiers M, unsigned N>
HIPIFY_WARP_INLINE void load(Targets<N> results, Address own) {
  wavefront::barrier();
#pragma unroll
  for (unsigned i = 0; i < N; ++i)
    *results.at[i] = M & dot_trans ? scalar::pair_of(transposed_half(own, i, 0), transposed_half(own, i, 1)) : word(own, i);
  wavefront::barrier();
}

template <Modifiers M, unsigned N>
HIPIFY_WARP_INLINE void store(Address own, Values<N> sources) {
  wavefront::barrier();
#pragma unroll
  for (unsigned i = 0; i < N; ++i) {
    const uint32_t both = uint32_t(sources.at[i].bits);
    if (M & dot_trans) transposed_half(own, i, 0) = uint16_t(both), transposed_half(own, i, 1) = uint16_t(both >> 16);
    else word(own, i) = both;
  }
  wavefront::barrier();
}

}  // namespace moves

#define HIPIFY_PTX_MATRICES(n)                                                                      \
  template <Modifiers M = 0>                                                                        \
  HIPIFY_WARP_INLINE void ldmatrix_sync_aligned_m8n8_x##n##_b16(Targets<n> results, Address from) { \
    moves::load<M>(results, from);                                                                  \
  }                                                                                                 \
  template <Modifiers M = 0>                                                                        \
  HIPIFY_WARP_INLINE void stmatrix_sync_aligned_m8n8_x##n##_b16(Address to, Values<n> sources) {    \
    moves::store<M>(to, sources);                                                                   \
  }

HIPIFY_PTX_MATRICES(1)
HIPIFY_PTX_MATRICES(2)
HIPIFY_PTX_MATRICES(4)

template <Modifiers M = 0>
HIPIFY_WARP_INLINE void ldmatrix_sync_aligned_m8n8_x1_b16(Register& result, Address from) {
  moves::load<M>(targets(result), from);
}
template <Modifiers M = 0>
HIPIFY_WARP_INLINE void stmatrix_sync_aligned_m8n8_x1_b16(Address to, Register source) {
  moves::store<M>(to, values(source));
}

HIPIFY_WARP_INLINE void movmatrix_sync_aligned_m8n8_trans_b16(Register& result, Register source) {
  const unsigned first = 8 * matrix::in_quad() + matrix::quad() / 2;
  const uint32_t word = uint32_t(source);
  result = matrix::halves_of(matrix::from_lane(first, word), matrix::from_lane(first + 4, word), matrix::quad() % 2);
}

}  // namespace ptx
}  // namespace hipify
#endif
#endif
