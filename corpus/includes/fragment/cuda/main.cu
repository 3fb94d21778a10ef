#include <cuda_runtime.h>

__host__ __device__ int threads() {
#include "body.def"
}
