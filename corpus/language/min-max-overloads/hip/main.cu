#include "hipify_support/min_max.h"
#include "hip/hip_runtime.h"
#include <algorithm>
#include <cstdio>
#include <type_traits>
using namespace std;

__global__ void clip(unsigned* out, int limit) {
  static_assert(is_same<decltype(min(threadIdx.x, limit)), unsigned>::value, "mixed signs");
  out[threadIdx.x] = min(threadIdx.x, limit) + umax(1, 2);
}

int main() {
  static_assert(is_same<decltype(max(0.5f, 0.75f)), float>::value, "fractions");
  static_assert(is_same<decltype(::min(0.5f, 1.0)), double>::value, "qualified");
  unsigned* out;
  hipMallocManaged(&out, 4 * sizeof *out);
  clip<<<1, 4>>>(out, -1);
  hipDeviceSynchronize();
  size_t large = 5000000000;
  printf("%u %g %zu %lld\n", out[3], max(0.5f, 0.75f), min(large, large + 1), llmax(-1, -2));
}
