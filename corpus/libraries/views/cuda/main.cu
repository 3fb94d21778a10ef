#include <cstdio>
#include <cuda/cmath>
#include <cuda/std/__algorithm_>
#include <cuda/std/array>
#include <cuda/std/bit>
#include <cuda/std/cmath>
#include <cuda/std/iterator>
#include <cuda/std/mdspan>
#include <cuda/std/numeric>
#include <cuda/std/span>
#include <cuda/std/utility>

namespace cs = cuda::std;

namespace cuda {
// The project's own, which stays.
__device__ int round_down(float x) { return int(x) - 100; }
}  // namespace cuda

__device__ void show(const char* what, cs::span<const int> values) {
  printf("%s:", what);
  for (int each : values) printf(" %d", each);
  printf("\n");
}

template <class... T>
__device__ void list(const char* what, T... values) {
  const int all[] = {int(values)...};
  show(what, all);
}

__global__ void spans(cs::span<int> all) {
  cs::array<int, 4> four{9, 8, 7, 6};
  cs::span fixed(four);
  auto middle = fixed.subspan<1>();
  show("parts", all.subspan(3, 5).last(2));
  show("between", cs::span<int>(all.data() + 1, all.data() + 4));
  list("sizes", fixed.extent, middle.extent, middle.front(), all.back(), all.size_bytes(), sizeof fixed, sizeof all,
       *fixed.rbegin(), all.first(0).empty(), cs::as_bytes(fixed).size(), cs::as_bytes(all)[8]);
}

template <class View>
__device__ void describe(const char* what, View view) {
  list(what, view(1, 2, 3), view(0, 1, 2), view[cs::array<int, 3>{1, 0, 1}], view.extent(0), view.extent(2), view.stride(0),
       view.stride(1), view.stride(2), view.size(), view.rank_dynamic(), view.is_exhaustive(),
       view.mapping().required_span_size());
}

__global__ void grids(int* data, cs::mdspan<const int, cs::dextents<int, 2>> from_host) {
  using Shape = cs::extents<int, cs::dynamic_extent, 3, cs::dynamic_extent>;
  cs::mdspan<int, Shape> rows(data, 2, 4);
  describe("right", rows);
  describe("left", cs::mdspan<int, Shape, cs::layout_left>(data, 2, 3, 5));
  describe("strided", cs::mdspan(data, cs::layout_stride::mapping<Shape>(Shape(2, 4), cs::array<int, 3>{1, 16, 3})));
  describe("deduced", cs::mdspan(data, 3, 4, 5));
  describe("converted", cs::mdspan<const int, cs::dextents<size_t, 3>, cs::layout_stride>(rows));
  rows(1, 1, 1) = -5;
  list("others", data[17], from_host(3, 2), cs::mdspan<int, cs::extents<int, 8>>(data)[7], rows.extents() == Shape(2, 4),
       rows.extents() == Shape(2, 5));
}

__global__ void algorithms(float one) {
  int a[8], b[8] = {};
  const auto odd = [](int x) { return x % 2 != 0; };
  cs::iota(a, a + 8, 3);
  cs::transform(a, a + 8, a, [](int x) { return x * x / 8; });
  show("squares", a);
  for (int x = 0; x < 14; x += 3)
    list("search", cs::lower_bound(a, a + 8, x) - a, cs::upper_bound(a, a + 7, x) - a, cs::binary_search(a, a + 8, x));
  list("tests", cs::find(a, a + 8, 6) - a, cs::find_if_not(a, a + 8, odd) - a, cs::count_if(a, a + 8, odd),
       cs::count(a, a + 8, 4), cs::all_of(a, a + 8, odd), cs::any_of(a, a + 8, odd), cs::none_of(a + 3, a + 8, odd),
       cs::equal(a, a + 8, b), cs::equal(a, a + 3, a, a + 3), cs::max_element(a, a + 8) - a, cs::distance(a, cs::next(a, 3)));
  cs::fill_n(cs::copy_n(a + 5, 2, cs::copy_if(a, a + 8, b, odd)), 2, -1);
  show("copied", b);
  cs::reverse(a, a + 7);
  cs::swap(a[0], a[7]);
  cs::swap(a, b);
  cs::fill(a, a + 2, cs::exchange(b[1], 40));
  cs::for_each(a + 6, a + 8, [](int& x) { x += 20; });
  cs::copy(b, b + 2, a + 3);
  show("moved", a);
  show("reversed", b);
  list("sums", cs::accumulate(b, b + 8, 1), cs::inner_product(a, a + 8, b, 0), cs::gcd(b[0], b[1]), cs::isfinite(one),
       cs::isinf(one / (one - 1)), cs::isnan(cs::sqrt(-one)));
  for (unsigned char x : {0, 1, 6, 64, 0x70})
    list("bits", cs::popcount(x), cs::countl_zero(x), cs::countr_zero(x), cs::countl_one((unsigned char)~x), cs::countr_one(x),
         cs::bit_width(x), cs::bit_ceil(x), cs::bit_floor(x), cs::has_single_bit(x), cs::rotl(x, 3), cs::rotr(x, 11));
  list("wide", cs::countl_zero(5ull << 40), cs::rotl(0x80000001u, -1) >> 28, cs::bit_cast<int>(one) >> 23,
       cuda::ceil_div(b[1], 7), cuda::ceil_div(b[1], 8), cuda::round_up(b[1], 16), cuda::round_down(2.5f));
}

int main() {
  int host[64], *data;
  cs::iota(host, host + 64, 0);
  cudaMalloc(&data, sizeof host);
  cudaMemcpy(data, host, sizeof host, cudaMemcpyHostToDevice);
  spans<<<1, 1>>>({data, 10});
  grids<<<1, 1>>>(data, cs::mdspan<int, cs::dextents<int, 2>>(data, 5, 7));
  algorithms<<<1, 1>>>(1);
  return cudaDeviceSynchronize();
}
