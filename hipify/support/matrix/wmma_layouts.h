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

// Of an operand, its line and k. Of an accumulator, its row and column.
struct Place { unsigned first, second; };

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
// Lane 16 * h + n holds the whole row n of A, and the half h of row n of the sums.
struct CoreLayout {
  static constexpr int run = 8;
  static HIPIFY_WARP_INLINE Place in_accumulator(unsigned i) { return {lane() % 16, lane() / 16 * 8 + i}; }

#ifdef HIPIFY_WMMA
  static constexpr int elements(bool) { return 16; }

  static HIPIFY_WARP_INLINE Place in_operand(bool of_a, unsigned i) {
    return {of_a ? lane() % 16 : lane() % 2 * 8 + lane() % 16 / 2, i};
  }

  template <class Format>
  static HIPIFY_WARP_INLINE void add(float* sums, const uint32_t* a, const uint32_t* b) {
    cores::Words8 row, column;
    cores::Floats all;
#pragma unroll
    for (int i = 0; i < 8; ++i) row[i] = a[i], column[i] = b[i], all[i] = sums[i];
    all = cores::product(Format(), column, row, all);
#pragma unroll
    for (int i = 0; i < 8; ++i) sums[i] = all[i];
  }
#else
  static constexpr int elements(bool of_a) { return of_a ? 16 : 8; }

  // Of each 16 lanes, 8 hold the first halves of their 8 columns of B, and 8 the second halves.
  static HIPIFY_WARP_INLINE Place in_operand(bool of_a, unsigned i) {
    return of_a ? Place{lane() % 16, i} : Place{lane() / 16 * 8 + lane() % 8, (lane() & 8) + i % 8};
  }
#endif

#ifdef HIPIFY_MFMA
  // A round computes the first sum and puts it last, since a rolled loop cannot index registers.
  template <class Format>
  static HIPIFY_WARP_INLINE void by_shuffles(cores::Floats& left, cores::Floats& right, const uint32_t* a, const uint32_t* b) {
#pragma nounroll
    for (unsigned column = 0; column < 8; ++column) {
      float sum = left.x;
#pragma unroll
      for (int i = 0; i < 8; ++i) sum = dot(Format(), Format(), a[i], from_lane((lane() & 16) + column + i / 4 * 8, b[i % 4]), sum);
      left = cores::Floats{left.y, left.z, left.w, right.x};
      right = cores::Floats{right.y, right.z, right.w, sum};
    }
  }

  template <class Format, int Quarter>
  static HIPIFY_WARP_INLINE void add_quarter(cores::Floats& left, cores::Floats& right, const uint32_t* a, const uint32_t* b) {
    const cores::Words2 row = {a[2 * Quarter], a[2 * Quarter + 1]}, column = {b[Quarter % 2 * 2], b[Quarter % 2 * 2 + 1]};
    left = cores::add_by_quad<Quarter / 2 * 2>(Format(), column, row, left);
    right = cores::add_by_quad<Quarter / 2 * 2 + 1>(Format(), column, row, right);
  }

  template <class Format>
  static HIPIFY_WARP_INLINE void add(float* sums, const uint32_t* a, const uint32_t* b) {
    cores::Floats left = {sums[0], sums[1], sums[2], sums[3]}, right = {sums[4], sums[5], sums[6], sums[7]};
    if (cores::no_warp_is_elsewhere()) {
      add_quarter<Format, 0>(left, right, a, b);
      add_quarter<Format, 1>(left, right, a, b);
      add_quarter<Format, 2>(left, right, a, b);
      add_quarter<Format, 3>(left, right, a, b);
    } else {
      by_shuffles<Format>(left, right, a, b);
    }
#pragma unroll
    for (int i = 0; i < 4; ++i) sums[i] = left[i], sums[4 + i] = right[i];
  }
#endif
};

}  // namespace matrix
}  // namespace hipify
#endif
#endif
