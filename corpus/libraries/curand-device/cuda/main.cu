#include <curand_kernel.h>

__device__ float draw(curandStateXORWOW_t* state) { return curand_uniform(state); }

__global__ void sample(float* out) {
  curandState state;
  curand_init(1, threadIdx.x, 0, &state);
  out[threadIdx.x] = draw(&state);
}
