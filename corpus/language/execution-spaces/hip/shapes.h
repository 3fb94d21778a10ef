#pragma once
#include "hipify_support/execution_spaces.h"

struct Square {
  int side;
  __host__ __device__ int area() const;
  int HIPIFY_ALSO_DEVICE HIPIFY_ALSO_HOST perimeter() const;
  int on_host() const;
};

int HIPIFY_ALSO_DEVICE HIPIFY_ALSO_HOST twice(int x);
float twice(float x);
