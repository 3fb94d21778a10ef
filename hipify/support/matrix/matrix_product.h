// The product of mma.sync, in NVIDIA's layout. A has one or two blocks of 8 rows, B has 8 columns, and k takes
// `steps` of four words. Lane t of quad g holds:
//
//   a[block + blocks * step]   word t of that step, in row 8 * block + g
//   b[step]                    word t of that step, in column g
//   sums[2 * block + i]        row 8 * block + g, column 2 * t + i
#ifndef HIPIFY_MATRIX_PRODUCT_H
#define HIPIFY_MATRIX_PRODUCT_H

#include "matrix_cdna.h"
#include "matrix_rdna.h"

#ifdef __HIPCC__
namespace hipify {
namespace matrix {

// The loop stays rolled, since a kernel can hold hundreds of products.
template <class A, class B, int Blocks, int Steps, class Word>
HIPIFY_WARP_INLINE void add_product(typename A::Sum* sums, const Word* a, const Word* b, std::false_type /* on cores */) {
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

#if defined(HIPIFY_CDNA_CORES) || defined(HIPIFY_RDNA_CORES)
template <class A, class B, int Blocks, int Steps, class Word>
HIPIFY_WARP_INLINE void add_product(typename A::Sum* sums, const Word* a, const Word* b, std::true_type /* on cores */) {
  cores::add_product<A, Blocks, Steps>(sums, a, b);
}
#endif

template <class Format>
using IsFp8 = std::integral_constant<bool, std::is_same<Format, e4m3>::value || std::is_same<Format, e5m2>::value>;

template <class A, class B, int Blocks, int Steps, typename std::enable_if<!IsFp8<A>::value, int>::type = 0>
HIPIFY_WARP_INLINE void add_product(typename A::Sum* sums, const typename A::Word* a, const typename A::Word* b) {
  typedef std::integral_constant<bool, std::is_same<A, B>::value && cores::Take<A>::value> OnCores;
  add_product<A, B, Blocks, Steps>(sums, a, b, OnCores());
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
