// The product of mma.sync, in NVIDIA's layout. A has one or two blocks of 8 rows, B has 8 columns, and k takes
// `steps` of four words. Lane t of quad g holds:
//
//   a[block + blocks * step]   word t of that step, in row 8 * block + g
//   b[step]                    word t of that step, in column g
//   sums[2 * block + i]        row 8 * block + g, column 2 * t + i
#ifndef HIPIFY_MATRIX_PRODUCT_H
#define HIPIFY_MATRIX_PRODUCT_H

#include "matrix_cores.h"

#ifdef __HIPCC__
namespace hipify {
namespace matrix {

template <class A, class B, int Blocks, int Steps>
struct Product {
  typedef typename A::Word Word;
  typedef typename A::Sum Sum;

  // The loop stays rolled, since kernels hold hundreds of products and this is mostly their rare path.
  static HIPIFY_WARP_INLINE void by_shuffles(Sum* sums, const Word* a, const Word* b) {
#pragma nounroll
    for (unsigned t = 0; t < 4; ++t) {
#pragma unroll
      for (int step = 0; step < Steps; ++step) {
        const Word left = from_lane(8 * in_quad() + t, b[step]), right = from_lane(8 * in_quad() + 4 + t, b[step]);
#pragma unroll
        for (int block = 0; block < Blocks; ++block) {
          const Word row = from_lane(4 * quad() + t, a[block + Blocks * step]);
          sums[2 * block] = dot(A(), B(), row, left, sums[2 * block]);
          sums[2 * block + 1] = dot(A(), B(), row, right, sums[2 * block + 1]);
        }
      }
    }
  }

  static HIPIFY_WARP_INLINE void add(Sum* sums, const Word* a, const Word* b, std::false_type) { by_shuffles(sums, a, b); }

#ifdef HIPIFY_MFMA
  // One instruction takes a block of both warps' rows, and both warps' columns. What it computes from the rows of
  // one warp and the columns of the other is dropped.
  static HIPIFY_WARP_INLINE void add(Sum* sums, const Word* a, const Word* b, std::true_type) {
    if (!cores::both_warps_are_here()) return by_shuffles(sums, a, b);
    const unsigned own = wavefront::lane(), line = own % 16, quarter = own / 16;
    // Lines 4 * t to 4 * t + 3 are columns 2 * t and 2 * t + 1 of the first warp, and then of the second.
    const unsigned with_column = (line & 2) * 16 + line / 4 * 8 + line % 2 * 4 + quarter, with_row = 4 * line + quarter;
    cores::Words2 columns = 0, rows[Blocks] = {};
#pragma unroll
    for (int step = 0; step < Steps; ++step) {
      columns[step] = wavefront::read(with_column, b[step]);
#pragma unroll
      for (int block = 0; block < Blocks; ++block) rows[block][step] = wavefront::read(with_row, a[block + Blocks * step]);
    }
#pragma unroll
    for (int block = 0; block < Blocks; ++block) {
      const auto all = cores::product(A(), columns, rows[block]);
#pragma unroll
      for (int i = 0; i < 2; ++i) {
        const int kept = scalar::bit_cast<int>(Sum(line < 8 ? all[i] : all[2 + i]));
        sums[2 * block + i] += scalar::bit_cast<Sum>(wavefront::read(own % 4 * 16 + own / 4, kept));
      }
    }
  }
#endif

#ifdef HIPIFY_WMMA
  // Of two lanes that differ in `Bit`, the first gives its y for the second's x.
  template <int Bit>
  static HIPIFY_WARP_INLINE void trade(uint32_t& x, uint32_t& y) {
    constexpr int row_xmask = 0x160;
    const bool is_second = lane() & Bit;
    const uint32_t their_x = __builtin_amdgcn_mov_dpp(int(x), row_xmask + Bit, 15, 15, true);
    const uint32_t their_y = __builtin_amdgcn_mov_dpp(int(y), row_xmask + Bit, 15, 15, true);
    x = is_second ? their_y : x;
    y = is_second ? y : their_x;
  }

  // The lines are ordered so that each sum comes out in its own lane, or in the same lane of the next quad.
  static HIPIFY_WARP_INLINE void add(Sum* sums, const Word* a, const Word* b, std::true_type) {
    const unsigned line = lane() % 16;
    const unsigned with_row = line % 2 * 16 + (line & 6) * 2 + line / 8, with_column = line % 4 * 8 + (line & 4);
    cores::Words8 rows = 0, columns = 0;
#pragma unroll
    for (int step = 0; step < Steps; ++step) {
      // Even lanes then hold two words of the first block, and odd lanes the same two of the second.
      uint32_t words[2] = {a[Blocks * step], a[Blocks * step + Blocks - 1]};
      trade<1>(words[0], words[1]);
#pragma unroll
      for (int t = 0; t < 4; ++t) {
        rows[4 * step + t] = wavefront::read(with_row + (t & 2), words[t % 2]);
        columns[4 * step + t] = wavefront::read(with_column + t, b[step]);
      }
    }
    const auto all = cores::product(A(), rows, columns);
#pragma unroll
    for (int block = 0; block < Blocks; ++block) {
      uint32_t kept[2];
#pragma unroll
      for (int i = 0; i < 2; ++i) kept[i] = scalar::bits_of(Sum(line < 8 ? all[4 * block + i] : all[4 * block + 2 + i]));
      trade<4>(kept[0], kept[1]);
#pragma unroll
      for (int i = 0; i < 2; ++i) sums[2 * block + i] += scalar::bit_cast<Sum>(kept[i]);
    }
  }
#endif
};

template <class Format>
using IsFp8 = std::integral_constant<bool, std::is_same<Format, e4m3>::value || std::is_same<Format, e5m2>::value>;

template <class A, class B, int Blocks, int Steps, typename std::enable_if<!IsFp8<A>::value, int>::type = 0>
HIPIFY_WARP_INLINE void add_product(typename A::Sum* sums, const typename A::Word* a, const typename A::Word* b) {
  typedef std::integral_constant<bool, std::is_same<A, B>::value && cores::Take<A>::value> OnCores;
  Product<A, B, Blocks, Steps>::add(sums, a, b, OnCores());
}

template <class Format>
HIPIFY_WARP_INLINE uint32_t as_bf16(uint32_t word, int pair) {
  return halves_of(scalar::bits_of(Format::at(word, 2 * pair)), scalar::bits_of(Format::at(word, 2 * pair + 1)), true);
}

// Each fp8 number is a normal bfloat16. gfx942's own fp8 has another encoding.
template <class A, class B, int Blocks, int Steps, typename std::enable_if<IsFp8<A>::value, int>::type = 0>
HIPIFY_WARP_INLINE void add_product(float* sums, const uint32_t* a, const uint32_t* b) {
#pragma unroll
  for (int step = 0; step < Steps; ++step) {
    const uint32_t top = a[2 * step], bottom = a[2 * step + 1];
    const uint32_t rows[] = {as_bf16<A>(top, 0), as_bf16<A>(bottom, 0), as_bf16<A>(top, 1), as_bf16<A>(bottom, 1)};
    const uint32_t columns[] = {as_bf16<B>(b[step], 0), as_bf16<B>(b[step], 1)};
    add_product<bf16, bf16, 2, 2>(sums, rows, columns);
  }
}

}  // namespace matrix
}  // namespace hipify
#endif
#endif
