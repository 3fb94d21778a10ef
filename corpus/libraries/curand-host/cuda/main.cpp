#include <curand.h>

bool fill(double* out, size_t n) {
  curandGenerator_t generator;
  curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_PHILOX4_32_10);
  curandSetPseudoRandomGeneratorSeed(generator, 7);
  curandGenerateNormalDouble(generator, out, n, 0, 1);
  return curandDestroyGenerator(generator) == CURAND_STATUS_SUCCESS;
}
