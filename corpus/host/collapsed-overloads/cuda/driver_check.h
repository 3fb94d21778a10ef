#pragma once
#include <cuda.h>

inline const char* describe(CUresult status) {
  const char* name = "";
  cuGetErrorName(status, &name);
  return status == CUDA_SUCCESS ? "driver" : name;
}
