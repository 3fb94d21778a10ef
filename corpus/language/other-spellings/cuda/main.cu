#include <type_traits>
#include "cell.h"

Cursor::Cursor(const int* steps) : step{steps[0]}, where(threadIdx) { where = blockDim; }
Cursor::~Cursor() { step = threadIdx.x; }

GPU unsigned width(Extent extent) { return extent.x; }
GPU Index own() { return threadIdx; }

template <int N> __global__ void fill(int* out) {
  using Grid = Cell[4];
  SHARED Grid cells;
  extern SHARED int dynamic[8];
  const Index here(threadIdx);
  Extent extent(here);
  cells[0].where = own();
  *out = Cursor(out).step + width(cells[0].where) + Row<N + 1>::at<2>() + extent.x + dynamic[0];
}

#define ALSO_GPU __device__ __forceinline__

double start(int* out, double x) {
  static_assert(std::is_same<decltype(LESSER(x, 1.0)), double>::value, "fractions must survive");
  auto blocks = make_uint3(1, 1, 1);
  fill<1><<<blocks, 1>>>(out);
  return rsqrt(x);
}
