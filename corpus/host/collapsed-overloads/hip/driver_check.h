#pragma once
#include <hip/hip_runtime.h>

inline const char* describe_driver(hipError_t status) {
  const char* name = "";
  hipDrvGetErrorName(status, &name);
  return status == hipSuccess ? "driver" : name;
}
