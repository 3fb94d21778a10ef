// Stands for <mma.h>: nvcuda::wmma, on 32 lanes.
#ifndef HIPIFY_WMMA_H
#define HIPIFY_WMMA_H

#include "wmma_layouts.h"

#ifdef __HIPCC__
#include <hip/hip_fp16.h>

// The inner namespace keeps the linker from mixing functions that were compiled for different layouts.
#ifdef HIPIFY_WMMA_ANY_LAYOUT_H
#define HIPIFY_WMMA_LAYOUT any_layout
#else
#define HIPIFY_WMMA_LAYOUT nvidia_layout
#endif

namespace nvcuda {
namespace wmma {

struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}

namespace experimental {
namespace precision {
struct u4;
struct s4;
struct b1;
}  // namespace precision
enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND = 2 };
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };
}  // namespace experimental

inline namespace HIPIFY_WMMA_LAYOUT {
namespace hipify_detail {

namespace matrix = ::hipify::matrix;
namespace scalar = ::hipify::scalar;

// `Packing` elements share one `Stored`.
template <class FormatType, class StoredType, int Packing = 1>
struct Kind {
  typedef FormatType Format;
  typedef StoredType Stored;
  typedef typename std::conditional<Packing == 1, Stored, void>::type InMemory;
  static constexpr int packing = Packing;
};

template <class T> struct Element;
template <> struct Element<__half> : Kind<matrix::f16, __half> {};
template <> struct Element<__hip_bfloat16> : Kind<matrix::bf16, __hip_bfloat16> {};
template <> struct Element<precision::tf32> : Kind<matrix::tf32, float> {};
template <> struct Element<double> : Kind<matrix::f64, double> {};
template <> struct Element<signed char> : Kind<matrix::s8, signed char> {};
template <> struct Element<unsigned char> : Kind<matrix::u8, unsigned char> {};
template <> struct Element<experimental::precision::s4> : Kind<matrix::s4, int, 8> {};
template <> struct Element<experimental::precision::u4> : Kind<matrix::u4, unsigned, 8> {};
template <> struct Element<experimental::precision::b1> : Kind<matrix::b1_xor, unsigned, 32> {};
// Only accumulators have these, and of a format they need no more than whether it is real.
template <> struct Element<float> : Kind<matrix::tf32, float> {};
template <> struct Element<int> : Kind<matrix::s8, int> {};

template <int M, int N, int K, class T>
struct LayoutOf {
  typedef typename Element<T>::Format Format;
  typedef matrix::NvidiaLayout<M, N, K / 4 / Format::count, Format::count / Element<T>::packing> Nvidia;
#if defined(HIPIFY_WMMA_ANY_LAYOUT_H) && (defined(HIPIFY_CDNA_CORES) || defined(HIPIFY_RDNA_CORES))
  static constexpr bool is_the_cores = M == 16 && N == 16 && K == 16 && std::is_same<typename Format::Sum, float>::value;
#else
  static constexpr bool is_the_cores = false;
#endif
  typedef typename std::conditional<is_the_cores, matrix::cores::Tile, Nvidia>::type type;
};

// As in CUDA, an operand of halves has 16 elements, and repeats those that it needs.
template <class Use, int M, int N, int K, class T>
constexpr int stored_elements() {
  return std::is_same<Use, accumulator>::value ? M * N / 32
         : std::is_same<T, __half>::value      ? 16
                                               : LayoutOf<M, N, K, T>::type::elements(std::is_same<Use, matrix_a>::value);
}

template <class T>
HIPIFY_WARP_INLINE const T& repeated(const T& value, std::false_type, int) { return value; }
HIPIFY_WARP_INLINE unsigned repeated(unsigned value, std::true_type, int bits) {
  const unsigned mask = (1u << bits) - 1;
  return (value & mask) * (~0u / mask);
}

// An accumulator's element as a sum, and back.
HIPIFY_WARP_INLINE float as_sum(const __half& value) { return scalar::Half::value(scalar::stored_bits<uint16_t>(value)); }
HIPIFY_WARP_INLINE float as_sum(float value) { return value; }
HIPIFY_WARP_INLINE double as_sum(double value) { return value; }
HIPIFY_WARP_INLINE uint32_t as_sum(int value) { return uint32_t(value); }
HIPIFY_WARP_INLINE void assign(__half& to, float sum) { to = scalar::bit_cast<__half>(scalar::Half::nearest(sum)); }
template <class T, class Sum>
HIPIFY_WARP_INLINE void assign(T& to, Sum sum) { to = T(sum); }

// CUDA asks for 32 bytes of alignment, but NVIDIA's GPUs do with a word's, and so do programs.
template <int Count, class T>
HIPIFY_WARP_INLINE void copy(T* to, const T* from) {
  constexpr size_t alignment = Count * sizeof(T) < 4 ? sizeof(T) : 4;
  __builtin_memcpy(__builtin_assume_aligned(to, alignment), __builtin_assume_aligned(from, alignment), Count * sizeof(T));
}

// The constant part of a place is added last, where it can become an instruction's offset.
template <class T>
HIPIFY_WARP_INLINE T* at(T* tile, unsigned stride, bool is_by_first, matrix::Place start, matrix::Place place) {
  const unsigned first = place.first - start.first, second = place.second - start.second;
  return is_by_first ? tile + (start.first * stride + start.second) + first * stride + second
                     : tile + (start.second * stride + start.first) + second * stride + first;
}

template <class Format, class Layout, class A, class B>
HIPIFY_WARP_INLINE void add_product(typename Format::Sum* sums, const A& a, const B& b) {
  constexpr size_t bytes = sizeof(typename Format::Word);
  typename Format::Word rows[sizeof a.x / bytes], columns[sizeof b.x / bytes];
  __builtin_memcpy(rows, static_cast<const void*>(a.x), sizeof rows);
  __builtin_memcpy(columns, static_cast<const void*>(b.x), sizeof columns);
  Layout::template add<Format>(sums, rows, columns);
}

template <class Format, class Layout, class D, class A, class B, class C>
HIPIFY_WARP_INLINE void multiply(D& d, const A& a, const B& b, const C& c) {
  typename Format::Sum sums[C::num_elements];
#pragma unroll
  for (int i = 0; i < C::num_elements; ++i) sums[i] = as_sum(c.x[i]);
  add_product<Format, Layout>(sums, a, b);
#pragma unroll
  for (int i = 0; i < C::num_elements; ++i) assign(d.x[i], sums[i]);
}

}  // namespace hipify_detail

template <class Use, int M, int N, int K, class T, class Order = void>
class alignas(8) fragment {
 public:
  typedef T element_type;
  typedef typename hipify_detail::Element<T>::Stored storage_element_type;
  enum { num_storage_elements = hipify_detail::stored_elements<Use, M, N, K, T>() };
  enum { num_elements = num_storage_elements * hipify_detail::Element<T>::packing };
  storage_element_type x[num_storage_elements];
};

HIPIFY_WARP_INLINE float __float_to_tf32(float value) { return ::hipify::matrix::rounded_to_tf32(value); }

template <class Use, int M, int N, int K, class T, class Order>
HIPIFY_WARP_INLINE void fill_fragment(fragment<Use, M, N, K, T, Order>& tile,
                                      const typename hipify_detail::Element<T>::Stored& value) {
  constexpr int packing = hipify_detail::Element<T>::packing;
#pragma unroll
  for (int i = 0; i < tile.num_storage_elements; ++i)
    tile.x[i] = hipify_detail::repeated(value, std::integral_constant<bool, packing != 1>(), 32 / packing);
}

// The barriers order a tile's accesses with what other lanes read and write there.
template <class Use, int M, int N, int K, class T, class Order>
HIPIFY_WARP_INLINE void load_matrix_sync(fragment<Use, M, N, K, T, Order>& tile,
                                         const typename hipify_detail::Element<T>::InMemory* memory, unsigned stride) {
  using namespace hipify_detail;
  typedef typename LayoutOf<M, N, K, T>::type Layout;
  constexpr bool is_a = std::is_same<Use, matrix_a>::value, is_along_k = is_a == std::is_same<Order, row_major>::value;
  constexpr int run = is_along_k ? Layout::run : 1;
  const auto* const from = static_cast<const typename Element<T>::Stored*>(memory);
  ::hipify::wavefront::barrier();
#pragma unroll
  for (int i = 0; i < tile.num_storage_elements; i += run)
    copy<run>(tile.x + i, at(from, stride / Element<T>::packing, is_along_k, Layout::in_operand(is_a, 0), Layout::in_operand(is_a, i)));
  ::hipify::wavefront::barrier();
}

template <int M, int N, int K, class T>
HIPIFY_WARP_INLINE void load_matrix_sync(fragment<accumulator, M, N, K, T>& tile, const ::hipify::scalar::Exactly<T>* memory,
                                         unsigned stride, layout_t order) {
  typedef typename hipify_detail::LayoutOf<M, N, K, T>::type Layout;
  ::hipify::wavefront::barrier();
#pragma unroll
  for (int i = 0; i < tile.num_elements; ++i)
    tile.x[i] = *hipify_detail::at(memory, stride, order == mem_row_major, Layout::in_accumulator(0), Layout::in_accumulator(i));
  ::hipify::wavefront::barrier();
}

template <int M, int N, int K, class T>
HIPIFY_WARP_INLINE void store_matrix_sync(::hipify::scalar::Exactly<T>* memory, const fragment<accumulator, M, N, K, T>& tile,
                                          unsigned stride, layout_t order) {
  typedef typename hipify_detail::LayoutOf<M, N, K, T>::type Layout;
  ::hipify::wavefront::barrier();
#pragma unroll
  for (int i = 0; i < tile.num_elements; ++i)
    *hipify_detail::at(memory, stride, order == mem_row_major, Layout::in_accumulator(0), Layout::in_accumulator(i)) = tile.x[i];
  ::hipify::wavefront::barrier();
}

template <int M, int N, int K, class D, class T, class OrderOfA, class OrderOfB, class C>
HIPIFY_WARP_INLINE void mma_sync(fragment<accumulator, M, N, K, D>& d, const fragment<matrix_a, M, N, K, T, OrderOfA>& a,
                                 const fragment<matrix_b, M, N, K, T, OrderOfB>& b, const fragment<accumulator, M, N, K, C>& c) {
  using namespace hipify_detail;
  multiply<typename Element<T>::Format, typename LayoutOf<M, N, K, T>::type>(d, a, b, c);
}

template <int M, int N, int K, class T, class OrderOfA, class OrderOfB>
HIPIFY_WARP_INLINE void mma_sync(fragment<accumulator, M, N, K, int>& d, const fragment<matrix_a, M, N, K, T, OrderOfA>& a,
                                 const fragment<matrix_b, M, N, K, T, OrderOfB>& b, const fragment<accumulator, M, N, K, int>& c,
                                 bool saturates) {
  fragment<accumulator, M, N, K, int> products = {};
  mma_sync(products, a, b, products);
#pragma unroll
  for (int i = 0; i < d.num_elements; ++i)
    d.x[i] = int(saturates ? ::hipify::matrix::saturated_sum(c.x[i], products.x[i]) : uint32_t(c.x[i]) + products.x[i]);
}

template <class Bit>
HIPIFY_WARP_INLINE void bmma_sync(fragment<accumulator, 8, 8, 128, int>& d, const fragment<matrix_a, 8, 8, 128, Bit, row_major>& a,
                                  const fragment<matrix_b, 8, 8, 128, Bit, col_major>& b,
                                  const fragment<accumulator, 8, 8, 128, int>& c,
                                  experimental::bmmaBitOp operation = experimental::bmmaBitOpXOR,
                                  experimental::bmmaAccumulateOp = experimental::bmmaAccumulateOpPOPC) {
  using namespace hipify_detail;
  typedef typename LayoutOf<8, 8, 128, Bit>::type Layout;
  if (operation == experimental::bmmaBitOpAND) multiply<matrix::b1_and, Layout>(d, a, b, c);
  else multiply<matrix::b1_xor, Layout>(d, a, b, c);
}

}  // namespace HIPIFY_WMMA_LAYOUT
}  // namespace wmma
}  // namespace nvcuda
#endif
#endif
