#include "hipify_support/static_symbols.h"
#include "hip/hip_runtime.h"

__device__ int twice(int x) { return 2 * x; }

static __constant__ float scale[2], unshared = 3; HIPIFY_USED_BY_HOST(scale)
namespace {
__device__ int calls; HIPIFY_USED_BY_HOST(calls)
}
__device__ float visible;

__global__ void scaled(float* x) { *x *= scale[calls] + unshared + visible; }

void set(const float* values, const int* count) {
  hipMemcpyToSymbol(scale, values, sizeof scale);
  hipMemcpyToSymbol(calls, count, sizeof *count);
  hipMemcpyToSymbol(visible, values, sizeof *values);
}
