#pragma once

#include <cuda_runtime.h>

// Adds the number of values that are not zero to *count. Both pointers are on the device.
cudaError_t count_nonzero(const float *values, int n, float *count, cudaStream_t stream);
