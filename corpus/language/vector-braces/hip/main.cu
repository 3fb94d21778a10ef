#include "hipify_support/vectors.h"
#include "hip/hip_runtime.h"
#include <cstdio>

typedef float4 Colour;

struct Sum {
  int2 total{1, 0};
  double2 spread;
  Sum() : spread{2, 0} {}
};

int3 corner(int x) { return {x, x, 0}; }

int main() {
  float level = 7;
  float4 red{level, 0, 0, 0}, none = {0, 0, 0, 0};
  Colour copy{red};
  float4 full = {1, 2, 3, 4}, empty{};
  float3 rows[2] = {{1, 0, 0}, {2, 3, 0}};
  int2 cleared[4] = {{0, 0}};
  int2 flat[2] = {{1, 2}, {3, 4}};
  uchar4 named = {1, 0, 3, 0};
  float1 single = {hipify::braced<float1>(level)};
  auto grey = float3{0.5f, 0, 0};
  none = {5, 0, 0, 0};
  Sum sum;
  printf("%g %g %g %g %g\n", red.y, none.y, copy.x, full.w, empty.x);
  printf("%g %d %d %d %g %g\n", rows[0].y, cleared[3].y, flat[1].x, named.z, single.x, grey.z);
  printf("%d %g %d\n", sum.total.y, sum.spread.y, corner(1).z);
}
