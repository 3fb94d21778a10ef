#include "hip/hip_runtime.h"
#include <hiprand/hiprand_kernel.h>

__device__ float draw(hiprandState_t* state) { return hiprand_uniform(state); }

__global__ void sample(float* out) {
  hiprandState state;
  hiprand_init(1, threadIdx.x, 0, &state);
  out[threadIdx.x] = draw(&state);
}
