#pragma once
#include <cuda_runtime.h>

inline const char* describe(cudaError_t status) { return status == cudaSuccess ? "runtime" : cudaGetErrorName(status); }
