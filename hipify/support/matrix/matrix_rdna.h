// Products on the matrix cores of gfx11, whose wavefronts are warps.
#ifndef HIPIFY_MATRIX_RDNA_H
#define HIPIFY_MATRIX_RDNA_H

#include "matrix_cores.h"

#ifdef HIPIFY_RDNA_CORES
namespace hipify {
namespace matrix {
namespace cores {

template <> struct Take<f16> : std::true_type {};
template <> struct Take<bf16> : std::true_type {};
template <> struct Take<s8> : std::true_type {};

typedef Vector<uint32_t, 8> Words;
typedef Vector<float, 8> Floats;

// The compiler drops the jump over a short branch that no lane takes, unless assembly stands in it.
// These instructions may not run with no lane active.
HIPIFY_WARP_INLINE void keep_the_jump() { __asm__ __volatile__(""); }

// 16 lines by 16. Lanes n and 16 + n both give the whole line n, of each operand. Lane 16 * h + n gets the products
// of line n of `second` with the lines h, h + 2, h + 4 and so on of `first`.
HIPIFY_WARP_INLINE Floats products(f16, Words first, Words second, Floats sums = Floats(0)) {
  typedef Vector<_Float16, 16> Operand;
  keep_the_jump();
  return __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(Operand(first), Operand(second), sums);
}
HIPIFY_WARP_INLINE Floats products(bf16, Words first, Words second, Floats sums = Floats(0)) {
  typedef Vector<short, 16> Operand;
  keep_the_jump();
  return __builtin_amdgcn_wmma_f32_16x16x16_bf16_w32(Operand(first), Operand(second), sums);
}
HIPIFY_WARP_INLINE Vector<uint32_t, 8> products(s8, Words first, Words second) {
  typedef Vector<int, 4> Operand;
  keep_the_jump();
  Vector<int, 8> sums = 0;
  sums = __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32(true, Operand(first.lo), true, Operand(second.lo), sums, false);
  return Words(__builtin_amdgcn_wmma_i32_16x16x16_iu8_w32(true, Operand(first.hi), true, Operand(second.hi), sums, false));
}

// In each row of 16 lanes, the quads of the mask get `theirs` of the lane that `Pattern` names. The others keep `own`.
template <int Pattern, int Quads, class Sum>
HIPIFY_WARP_INLINE Sum replaced(Sum own, Sum theirs) {
  using scalar::bit_cast;
  return bit_cast<Sum>(__builtin_amdgcn_update_dpp(bit_cast<int>(own), bit_cast<int>(theirs), Pattern, 15, Quads, false));
}

// The lines are ordered so that each sum comes out in its own lane, or in the same lane of the next quad.
// What is done to an operand is the same for each product that it is in, so the compiler does it once.
template <class Format, int Blocks, int Steps>
HIPIFY_WARP_INLINE void add_product(typename Format::Sum* sums, const uint32_t* a, const uint32_t* b) {
  const unsigned line = lane() % 16;
  const unsigned with_row = line % 2 * 16 + (line & 6) * 2 + line / 8, with_column = line % 4 * 8 + (line & 4);
  Words rows = 0, columns = 0;
#pragma unroll
  for (int step = 0; step < Steps; ++step) {
    // Even lanes then hold two words of the first block, and odd lanes the same two of the second.
    uint32_t words[] = {a[Blocks * step], a[Blocks * step + Blocks - 1]};
    trade<1>(words[0], words[1]);
#pragma unroll
    for (int t = 0; t < 4; ++t) {
      rows[4 * step + t] = wavefront::read(with_row + (t & 2), words[t % 2]);
      columns[4 * step + t] = wavefront::read(with_column + t, b[step]);
    }
  }
  const auto all = products(Format(), rows, columns);
  typedef typename Format::Sum Sum;
  constexpr int same_lane = 0xe4, next_quad = 0x104, last_quad = 0x114;
#pragma unroll
  for (int block = 0; block < Blocks; ++block) {
    const Sum of_even_row = replaced<same_lane, 12, Sum>(all[4 * block], all[4 * block + 2]);
    const Sum of_odd_row = replaced<same_lane, 12, Sum>(all[4 * block + 1], all[4 * block + 3]);
    sums[2 * block] += replaced<last_quad, 10>(of_even_row, of_odd_row);
    sums[2 * block + 1] += replaced<next_quad, 5>(of_odd_row, of_even_row);
  }
}

// Lane 16 * h + n holds the whole row n of A, a whole column of B, and the half h of row n of the sums.
struct Tile {
  static constexpr int run = 8;
  static constexpr int elements(bool) { return 16; }

  static HIPIFY_WARP_INLINE Place in_accumulator(unsigned i) { return {lane() % 16, lane() / 16 * 8 + i}; }
  static HIPIFY_WARP_INLINE Place in_operand(bool of_a, unsigned i) {
    return {of_a ? lane() % 16 : lane() % 2 * 8 + lane() % 16 / 2, i};
  }

  template <class Format>
  static HIPIFY_WARP_INLINE void add(float* sums, const uint32_t* a, const uint32_t* b) {
    Words row, column;
    Floats all;
#pragma unroll
    for (int i = 0; i < 8; ++i) row[i] = a[i], column[i] = b[i], all[i] = sums[i];
    all = products(Format(), column, row, all);
#pragma unroll
    for (int i = 0; i < 8; ++i) sums[i] = all[i];
  }
};

}  // namespace cores
}  // namespace matrix
}  // namespace hipify
#endif
#endif
