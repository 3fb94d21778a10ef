#include <cstdio>
#include <cublas_v2.h>

#if CUBLAS_VER_MAJOR >= 11 && defined(CUBLAS_VERSION)
constexpr cublasComputeType_t compute = CUBLAS_COMPUTE_32F;
#endif
static_assert(compute == CUBLAS_COMPUTE_32F, "the modern branch is taken");

#if CUDNN_MAJOR >= 7
#error "nothing includes cuDNN"
#endif

int main() { printf("%d\n", CUBLAS_VERSION >= 110000 && CUBLAS_VERSION / 10000 == CUBLAS_VER_MAJOR); }
