#pragma once
#include <hip/hip_runtime.h>

inline const char* describe(hipError_t status) { return status == hipSuccess ? "runtime" : hipGetErrorName(status); }
