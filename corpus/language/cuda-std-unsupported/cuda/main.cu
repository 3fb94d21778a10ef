#include <cuda/std/chrono>
#include <cuda/std/utility>

__global__ void stamp(long* out) {
  *out = cuda::std::chrono::system_clock::now().time_since_epoch().count();
}
