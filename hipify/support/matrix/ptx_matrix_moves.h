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

// Lane 8 * m + g gives the address of row g of matrix m. A generic address ends in the offset in shared memory.
struct Rows {
  uint32_t of_quad;  // lane m of quad g has that address

  HIPIFY_WARP_INLINE explicit Rows(Address given)
      : of_quad(matrix::from_lane(8 * matrix::in_quad() + matrix::quad(), uint32_t(given.at))) {}

  HIPIFY_WARP_INLINE Word& word(unsigned m) const {
    using matrix::from_quad;
    const uint32_t row = m == 0 ? from_quad<0>(of_quad) : m == 1 ? from_quad<0x55>(of_quad)
                         : m == 2 ? from_quad<0xaa>(of_quad) : from_quad<0xff>(of_quad);
    return *(Word*)(__attribute__((address_space(3))) Word*)uintptr_t(row + 4 * matrix::in_quad());
  }
};

HIPIFY_WARP_INLINE uint32_t transposed(uint32_t word) {
  const unsigned first = 8 * matrix::in_quad() + matrix::quad() / 2;
  return matrix::halves_of(matrix::from_lane(first, word), matrix::from_lane(first + 4, word), matrix::quad() % 2);
}

template <Modifiers M, unsigned N>
HIPIFY_WARP_INLINE void load(Targets<N> results, Address given) {
  const Rows rows(given);
  wavefront::barrier();
#pragma unroll
  for (unsigned m = 0; m < N; ++m) *results.at[m] = M & dot_trans ? transposed(rows.word(m)) : rows.word(m);
  wavefront::barrier();
}

template <Modifiers M, unsigned N>
HIPIFY_WARP_INLINE void store(Address given, Values<N> sources) {
  const Rows rows(given);
  wavefront::barrier();
#pragma unroll
  for (unsigned m = 0; m < N; ++m) rows.word(m) = M & dot_trans ? transposed(sources.at[m]) : uint32_t(sources.at[m]);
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
  result = moves::transposed(uint32_t(source));
}

}  // namespace ptx
}  // namespace hipify
#endif
#endif
