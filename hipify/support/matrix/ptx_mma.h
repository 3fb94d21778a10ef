// PTX's mma.sync. Sums of halves are added as floats, and rounded once.
#ifndef HIPIFY_PTX_MMA_H
#define HIPIFY_PTX_MMA_H

#include "matrix_product.h"
#include "ptx.h"

#ifdef __HIPCC__
namespace hipify {
namespace ptx {
namespace mma {

// `Count` sums, in as many registers, or as halves in half as many.
template <class Sum, unsigned Count>
struct Sums {
  Sum at[Count];

  HIPIFY_WARP_INLINE explicit Sums(Values<Count> c) {
    for (unsigned i = 0; i < Count; ++i) at[i] = c.at[i].operator Sum();
  }
  HIPIFY_WARP_INLINE explicit Sums(Values<Count / 2> c) {
    for (unsigned i = 0; i < Count; ++i) at[i] = matrix::f16::at(uint32_t(c.at[i / 2].bits), i % 2);
  }
  HIPIFY_WARP_INLINE void write(Targets<Count> d) const {
    for (unsigned i = 0; i < Count; ++i) *d.at[i] = to_register(at[i]);
  }
  HIPIFY_WARP_INLINE void write(Targets<Count / 2> d) const {
    for (unsigned i = 0; i < Count; i += 2)
      *d.at[i / 2] = scalar::pair_of(scalar::Half::nearest(at[i]), scalar::Half::nearest(at[i + 1]));
  }
};

template <class A, class B, int Rows, int Depth>
struct Shape {
  static constexpr unsigned blocks = Rows / 8, steps = Depth / 4 / A::count;
  typedef typename A::Word Word;
  typedef Sums<typename A::Sum, 2 * blocks> Results;

  static HIPIFY_WARP_INLINE void add(Results& sums, Values<blocks * steps> a, Values<steps> b, std::false_type) {
    Word rows[blocks * steps], columns[steps];
    for (unsigned i = 0; i < blocks * steps; ++i) rows[i] = a.at[i].operator Word();
    for (unsigned i = 0; i < steps; ++i) columns[i] = b.at[i].operator Word();
    matrix::add_product<A, B, blocks, steps>(sums.at, rows, columns);
  }

  static HIPIFY_WARP_INLINE void add(Results& sums, Values<blocks * steps> a, Values<steps> b, std::true_type) {
    Results products = sums;
    for (uint32_t& each : products.at) each = 0;
    add(products, a, b, std::false_type());
    for (unsigned i = 0; i < 2 * blocks; ++i) sums.at[i] = matrix::saturated_sum(sums.at[i], products.at[i]);
  }
};

template <class Shape, bool Saturates, unsigned N, class First, class Second>
HIPIFY_WARP_INLINE void run(Targets<N> d, First a, Second b, Values<N> c) {
  typename Shape::Results sums(c);
  Shape::add(sums, a, b, std::integral_constant<bool, Saturates>());
  sums.write(d);
}

// m8n8k4 on halves: the quads n and n + 4 have a product to themselves, and each holds 4 of its rows and columns.
template <bool AByRow, bool BByColumn>
struct QuadPairs {
  typedef Sums<float, 8> Results;

  // An operand that is not held along k has element (line, k) in lane k of the line's quad.
  static HIPIFY_WARP_INLINE float element(uint64_t operand, bool is_along_k, unsigned line, unsigned k) {
    const unsigned source = (matrix::lane() & 12) + line / 4 * 16 + (is_along_k ? line % 4 : k);
    const uint64_t held = matrix::from_lane(source, operand);
    return matrix::f16::at(uint32_t(held >> 16 * (is_along_k ? k : line % 4)), 0);
  }

  // Kernels have thousands of these products. Inline, they take the compiler many minutes.
  template <unsigned N>
  static __device__ __attribute__((noinline)) Results added(uint64_t a, uint64_t b, Results sums) {
    const unsigned top = matrix::lane() / 16 * 4, t = matrix::in_quad();
#pragma nounroll
    for (unsigned k = 0; k < 4; ++k) {
#pragma unroll
      for (unsigned i = 0; i < 8; ++i) {
        const unsigned row = N == 4 ? t : (t & 1) + (i & 2), column = N == 4 ? i : (i & 5) + (t & 2);
        sums.at[i] += element(a, AByRow, top + row, k) * element(b, BByColumn, column, k);
      }
    }
    return sums;
  }

  static HIPIFY_WARP_INLINE uint64_t packed(Values<2> operand) { return uint32_t(operand.at[0].bits) | operand.at[1].bits << 32; }

  template <unsigned N>
  static HIPIFY_WARP_INLINE void run(Targets<N> d, Values<2> a, Values<2> b, Results sums) {
    added<N>(packed(a), packed(b), sums).write(d);
  }

  template <unsigned N>
  static HIPIFY_WARP_INLINE void run(Targets<N> d, Values<2> a, Values<2> b, Values<N> c) { run(d, a, b, Results(c)); }

  // Halves are held by row and floats are not, so lanes t and t ^ 2 trade.
  static HIPIFY_WARP_INLINE void run(Targets<8> d, Values<2> a, Values<2> b, Values<4> c) {
    Values<4> moved = c;
    for (unsigned i = 0; i < 4; ++i) {
      const uint32_t theirs = matrix::from_lane(matrix::lane() ^ 2, uint32_t(c.at[i ^ 1].bits));
      if (i % 2 != matrix::in_quad() / 2) moved.at[i].bits = theirs;
    }
    run(d, a, b, Results(moved));
  }
};

}  // namespace mma

#define HIPIFY_PTX_MMA_AS(m, k, types, A, B)                                       \
  template <Modifiers M = 0, class... S>                                           \
  HIPIFY_WARP_INLINE void mma_sync_aligned_m##m##n8k##k##_row_col_##types(S... operands) { \
    mma::run<mma::Shape<matrix::A, matrix::B, m, k>, M == dot_satfinite>(operands...); \
  }
#define HIPIFY_PTX_MMA(m, k, C, A, B) HIPIFY_PTX_MMA_AS(m, k, C##_##A##_##B##_##C, A, B)
#define HIPIFY_PTX_MMA_MIXED(m, k, C, X, Y) \
  HIPIFY_PTX_MMA(m, k, C, X, X) HIPIFY_PTX_MMA(m, k, C, X, Y) HIPIFY_PTX_MMA(m, k, C, Y, X) HIPIFY_PTX_MMA(m, k, C, Y, Y)
#define HIPIFY_PTX_MMA_HALVES(k) \
  HIPIFY_PTX_MMA(16, k, f16, f16, f16) HIPIFY_PTX_MMA(16, k, f32, f16, f16) HIPIFY_PTX_MMA(16, k, f32, bf16, bf16)
#define HIPIFY_PTX_MMA_BITS(m, k)                                 \
  HIPIFY_PTX_MMA_AS(m, k, s32_b1_b1_s32_xor_popc, b1_xor, b1_xor) \
  HIPIFY_PTX_MMA_AS(m, k, s32_b1_b1_s32_and_popc, b1_and, b1_and)

HIPIFY_PTX_MMA_HALVES(8)
HIPIFY_PTX_MMA_HALVES(16)
HIPIFY_PTX_MMA(16, 4, f32, tf32, tf32)
HIPIFY_PTX_MMA(16, 8, f32, tf32, tf32)
HIPIFY_PTX_MMA(8, 4, f64, f64, f64)
HIPIFY_PTX_MMA(16, 4, f64, f64, f64)
HIPIFY_PTX_MMA(16, 8, f64, f64, f64)
HIPIFY_PTX_MMA(16, 16, f64, f64, f64)
HIPIFY_PTX_MMA_MIXED(16, 16, f16, e4m3, e5m2)
HIPIFY_PTX_MMA_MIXED(16, 16, f32, e4m3, e5m2)
HIPIFY_PTX_MMA_MIXED(16, 32, f16, e4m3, e5m2)
HIPIFY_PTX_MMA_MIXED(16, 32, f32, e4m3, e5m2)
HIPIFY_PTX_MMA_MIXED(8, 16, s32, s8, u8)
HIPIFY_PTX_MMA_MIXED(16, 16, s32, s8, u8)
HIPIFY_PTX_MMA_MIXED(16, 32, s32, s8, u8)
HIPIFY_PTX_MMA_MIXED(8, 32, s32, s4, u4)
HIPIFY_PTX_MMA_MIXED(16, 32, s32, s4, u4)
HIPIFY_PTX_MMA_MIXED(16, 64, s32, s4, u4)
HIPIFY_PTX_MMA_BITS(8, 128)
HIPIFY_PTX_MMA_BITS(16, 128)
HIPIFY_PTX_MMA_BITS(16, 256)

#define HIPIFY_PTX_MMA_QUADS_AS(name, ...)                                \
  template <class... S>                                                   \
  HIPIFY_WARP_INLINE void mma_sync_aligned_m8n8k4_##name(S... operands) { \
    mma::QuadPairs<__VA_ARGS__>::run(operands...);                        \
  }
#define HIPIFY_PTX_MMA_QUADS(layouts, ...)                        \
  HIPIFY_PTX_MMA_QUADS_AS(layouts##_f16_f16_f16_f16, __VA_ARGS__) \
  HIPIFY_PTX_MMA_QUADS_AS(layouts##_f32_f16_f16_f16, __VA_ARGS__) \
  HIPIFY_PTX_MMA_QUADS_AS(layouts##_f32_f16_f16_f32, __VA_ARGS__)

HIPIFY_PTX_MMA_QUADS(row_col, true, true)
HIPIFY_PTX_MMA_QUADS(row_row, true, false)
HIPIFY_PTX_MMA_QUADS(col_col, false, true)
HIPIFY_PTX_MMA_QUADS(col_row, false, false)

template <Modifiers M = 0, class S>
HIPIFY_WARP_INLINE void cvt_rna_tf32_f32(Register& result, S source) {
  result = to_register(matrix::rounded_to_tf32(Source(source).operator float()));
}

}  // namespace ptx
}  // namespace hipify
#endif
#endif
