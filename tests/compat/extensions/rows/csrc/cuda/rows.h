#pragma once
#include <cuda_runtime_api.h>

// Each row of 32 becomes its sum, scaled, and with the number of its positive values added.
cudaError_t spread_sums(float* rows, int count);
