// Which lane holds which elements of wmma's fragments. A line is a row of A or a column of B.
//
// A layout says where an operand's or an accumulator's element `i` stands, and adds a product to the sums.
// `run` elements of an operand, from a multiple of it on, follow each other along k.
#ifndef HIPIFY_WMMA_LAYOUTS_H
#define HIPIFY_WMMA_LAYOUTS_H

#include "matrix_product.h"

#ifdef __HIPCC__
namespace hipify {
namespace matrix {

// As on NVIDIA's GPUs since Turing: tiles of mma.sync, whose rows are the lines of the longer operand.
// `Per` elements make a word, and an element may be a whole word of packed ones.
template <int M, int N, int Steps, int Per>
struct NvidiaLayout {
  static constexpr bool transposed = N > M;
  static constexpr int longer = transposed ? N : M, shorter = transposed ? M : N, blocks = longer == 8 ? 1 : 2;
  static constexpr int run = Per;
  static constexpr int elements(bool of_a) { return (of_a ? M : N) / 8 * Steps * Per; }

  static HIPIFY_WARP_INLINE Place in_operand(bool of_a, unsigned i) {
    const unsigned word = i % elements(of_a) / Per;
    const bool is_longer = of_a != transposed;
    const unsigned block = is_longer ? word % 2 + word / (2 * Steps) * 2 : word / Steps;
    const unsigned step = (is_longer ? word / 2 : word) % Steps;
    return {quad() + 8 * block, in_quad() * Per + (4 * step * Per + i % Per)};
  }

  static HIPIFY_WARP_INLINE Place in_accumulator(unsigned i) {
    const unsigned of_longer = quad() + (longer == 32 ? i / 2 * 8 : i / 2 % 2 * 8);
    const unsigned of_shorter = 2 * in_quad() + (i % 2 + (shorter == 16 ? i / 4 * 8 : 0));
    return transposed ? Place{of_shorter, of_longer} : Place{of_longer, of_shorter};
  }

  template <class Format>
  static HIPIFY_WARP_INLINE void add(typename Format::Sum* sums, const typename Format::Word* a,
                                     const typename Format::Word* b) {
#pragma unroll
    for (int tile = 0; tile < M * N / 64 / blocks; ++tile)
      add_product<Format, Format, blocks, Steps>(sums + 4 * tile, (transposed ? b : a) + (longer == 32) * tile * 2 * Steps,
                                                 (transposed ? a : b) + (shorter == 16) * tile * Steps);
  }
};

// 16 x 16 x 16 on halves, as the matrix cores take and give it, so that nothing moves between lanes.
namespace cores {
struct Tile;
}

}  // namespace matrix
}  // namespace hipify
#endif
#endif
