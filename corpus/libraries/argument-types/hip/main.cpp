#include "hipify_support/fft.h"
#include "hipify_support/rand.h"
#include "hipify_support/sparse.h"
#include <hipfft/hipfft.h>
#include <hiprand/hiprand.h>
#include <hipsparse/hipsparse.h>

hipfftResult property(hipLibraryPropertyType which, int* value) { return hipifyFftGetProperty(which, value); }

hiprandStatus_t scramble(unsigned** constants) { return hipifyRandGetScrambleConstants32(constants); }

size_t dot_bytes(hipsparseHandle_t sparse, hipsparseSpVecDescr_t x, hipsparseDnVecDescr_t y, const float* result) {
  size_t bytes = 0;
  hipifySparseSpVV_bufferSize(sparse, HIPSPARSE_OPERATION_NON_TRANSPOSE, x, y, result, HIP_R_32F, &bytes);
  return bytes;
}
