#include "hipify_support/standard.h"
#include "hip/hip_runtime.h"
#include <cuda/std/chrono>
#include "hipify_support/std_utility.h"

__global__ void stamp(long* out) {
  *out = hipify::standard::chrono::system_clock::now().time_since_epoch().count();
}
