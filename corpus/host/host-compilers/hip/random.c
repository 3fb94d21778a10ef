#include "hipify_support/from_c.h"
#include <hip/hip_bf16.h>
#include <hiprand/hiprand.h>

int make_generator(hiprandGenerator_t* generator) {
  return hiprandCreateGenerator(generator, HIPRAND_RNG_PSEUDO_DEFAULT);
}
