#pragma once
#include <hip/hip_runtime_api.h>
inline bool has_gpu() {
  int count = 0;
  return hipGetDeviceCount(&count) == hipSuccess && count > 0;
}
