#pragma once
#include "hipify_support/driver_pointers.h"
#include <hip/hip_runtime.h>

using Address = hipDeviceptr_t;

struct Arena {
  Address start;
  size_t used;
  hipDeviceptr_t limit() const { return hipify_either(hipify_address(start) + 4096); }
};
