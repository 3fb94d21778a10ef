#include "hip/hip_runtime.h"
#include "checks.h"

void wait() { CUDA_MUST(hipDeviceSynchronize()); }
