#include "hipify_support/versions.h"
#include <hip/hip_runtime.h>

static_assert(HIPIFY_CUDART_VERSION == 11040 && HIPIFY_CUDACC_VER_MINOR == 4, "not the stated toolkit");
#ifdef HIPIFY_CUDA_ARCH
static_assert(HIPIFY_CUDA_ARCH == 860, "not the stated GPU");
#endif
