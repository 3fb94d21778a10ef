#pragma once

#ifdef __CUDACC__
typedef float2 Pixel;
#else
struct Pixel {
  float x, y;
};
#endif
