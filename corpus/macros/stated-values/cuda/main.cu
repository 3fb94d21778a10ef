#include <cuda_runtime.h>

static_assert(CUDART_VERSION == 11040 && __CUDACC_VER_MINOR__ == 4, "not the stated toolkit");
#ifdef __CUDA_ARCH__
static_assert(__CUDA_ARCH__ == 860, "not the stated GPU");
#endif
