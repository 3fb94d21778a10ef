#include "hip/hip_runtime.h"
#include <hip/hip_fp16.h>
#include "scatter.cuh"

template __global__ void scatter<__half>(__half*, const __half*, const int*);
template __global__ void scatter<float>(float*, const float*, const int*);
