#include "hipify_support/versions.h"
#include <hip/hip_runtime.h>

#if HIPIFY_CUDART_VERSION >= 11000
hipError_t scale(int* x);
#endif
