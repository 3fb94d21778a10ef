#include <cuda_runtime.h>
#include "compiler.h"

#if BUILT_BY_NVCC + BUILT_BY_HIPCC != 1
#error "exactly one compiler must be detected"
#endif
