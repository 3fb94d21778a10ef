#include <cufft.h>
#include <curand.h>
#include <cusparse.h>

cufftResult property(libraryPropertyType which, int* value) { return cufftGetProperty(which, value); }

curandStatus_t scramble(unsigned** constants) { return curandGetScrambleConstants32(constants); }

size_t dot_bytes(cusparseHandle_t sparse, cusparseSpVecDescr_t x, cusparseDnVecDescr_t y, const float* result) {
  size_t bytes = 0;
  cusparseSpVV_bufferSize(sparse, CUSPARSE_OPERATION_NON_TRANSPOSE, x, y, result, CUDA_R_32F, &bytes);
  return bytes;
}
