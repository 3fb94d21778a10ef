#include <hiprand/hiprand.h>

bool fill(double* out, size_t n) {
  hiprandGenerator_t generator;
  hiprandCreateGenerator(&generator, HIPRAND_RNG_PSEUDO_PHILOX4_32_10);
  hiprandSetPseudoRandomGeneratorSeed(generator, 7);
  hiprandGenerateNormalDouble(generator, out, n, 0, 1);
  return hiprandDestroyGenerator(generator) == HIPRAND_STATUS_SUCCESS;
}
