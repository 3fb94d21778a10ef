#pragma once
#include "hipify_support/implicit_runtime.h"

#ifdef __HIPCC__
typedef float2 Pixel;
#else
struct Pixel {
  float x, y;
};
#endif
