#include "hipify_support/execution_spaces.h"
#include "hipify_support/float_overloads.h"
#include "hipify_support/host_math.h"
#include "hipify_support/shared_storage.h"
#include "hipify_support/vectors.h"
#include "hip/hip_runtime.h"
#include <type_traits>
#include "cell.h"

HIPIFY_ALSO_DEVICE Cursor::Cursor(const int* steps) : step{steps[0]}, where(hipify::whole(threadIdx)) { where = hipify::whole(blockDim); }
HIPIFY_ALSO_DEVICE Cursor::~Cursor() { step = threadIdx.x; }

GPU unsigned width(Extent extent) { return extent.x; }
GPU Index own() { return hipify::whole(threadIdx); }

template <int N> __global__ void fill(int* out) {
  using Grid = Cell[4];
  HIPIFY_SHARED(cells, Grid);
  extern SHARED int dynamic[] __attribute__((aligned(16)));
  const Index here(hipify::whole(threadIdx));
  Extent extent(hipify::whole(here));
  cells[0].where = own();
  *out = Cursor(out).step + width(hipify::whole(cells[0].where)) + Row<N + 1>::template at<2>() + extent.x + dynamic[0];
}

#define ALSO_GPU __device__ __forceinline__

double start(int* out, double x) {
  static_assert(std::is_same<decltype(LESSER(x, 1.0)), double>::value, "fractions must survive");
  auto blocks = make_uint3(1, 1, 1);
  fill<1><<<hipify::whole(blocks), 1>>>(out);
  return rsqrt(x);
}
