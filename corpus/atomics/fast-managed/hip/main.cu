#include "hipify_support/atomic_fast.h"
#include "hip/hip_runtime.h"

__global__ void sum(double* total, const double* values) { hipify::atomic_add_no_return(total, values[threadIdx.x]); }
