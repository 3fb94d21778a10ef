#include "hipify_support/lenient.h"
#include "hipify_support/standard.h"
#include "hip/hip_runtime.h"
#include <cstdio>
#include "hipify_support/std_array.h"
#include "hipify_support/std_cstdint.h"
#include "hipify_support/std_limits.h"
#include "hipify_support/std_tuple.h"
#include "hipify_support/std_type_traits.h"
#include "hipify_support/std_utility.h"

__global__ void largest(int* out) {
  hipify::standard::array<hipify::standard::int32_t, 2> values{{3, hipify::standard::numeric_limits<short>::max()}};
  static_assert(hipify::standard::is_same<decltype(+values[0]), int>::value, "");
  auto both = hipify::standard::make_tuple(values[0], hipify::standard::make_pair(values[1], 1));
  *out = hipify::standard::get<0>(both) + hipify::standard::get<1>(both).first;
}

int main() {
  int* out;
  hipMallocManaged(&out, sizeof *out);
  largest<<<1, 1>>>(out);
  hipDeviceSynchronize();
  printf("%d\n", *out);
}
