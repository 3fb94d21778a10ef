__device__ int twice(int x) { return 2 * x; }

static __constant__ float scale[2], unshared = 3;
namespace {
__device__ int calls;
}
__device__ float visible;

__global__ void scaled(float* x) { *x *= scale[calls] + unshared + visible; }

void set(const float* values, const int* count) {
  cudaMemcpyToSymbol(scale, values, sizeof scale);
  cudaMemcpyToSymbol(calls, count, sizeof *count);
  cudaMemcpyToSymbol(visible, values, sizeof *values);
}
