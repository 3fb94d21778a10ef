#include "hipify_support/versions.h"
#include <hip/hip_runtime.h>

__host__ __device__ int threads() {
#include "body.def"
}
