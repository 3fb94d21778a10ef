#pragma once
#include <cuda.h>

using Address = CUdeviceptr;

struct Arena {
  Address start;
  size_t used;
  CUdeviceptr limit() const { return start + 4096; }
};
