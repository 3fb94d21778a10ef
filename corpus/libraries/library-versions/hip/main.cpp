#include "hipify_support/library_versions.h"
#include <cstdio>
#define HIPBLAS_V2
#define HIPBLAS_USE_HIP_HALF
#include <hipblas/hipblas.h>

#if HIPIFY_CUBLAS_VER_MAJOR >= 11 && defined(HIPBLAS_H)
constexpr hipblasComputeType_t compute = HIPBLAS_COMPUTE_32F;
#endif
static_assert(compute == HIPBLAS_COMPUTE_32F, "the modern branch is taken");

#if CUDNN_MAJOR >= 7
#error "nothing includes cuDNN"
#endif

int main() { printf("%d\n", HIPIFY_CUBLAS_VERSION >= 110000 && HIPIFY_CUBLAS_VERSION / 10000 == HIPIFY_CUBLAS_VER_MAJOR); }
