#include <cstdio>

typedef float4 Colour;

struct Sum {
  int2 total{1};
  double2 spread;
  Sum() : spread{2} {}
};

int3 corner(int x) { return {x, x}; }

int main() {
  float level = 7;
  float4 red{level}, none = {0};
  Colour copy{red};
  float4 full = {1, 2, 3, 4}, empty{};
  float3 rows[2] = {{1}, {2, 3}};
  int2 cleared[4] = {0};
  int2 flat[2] = {1, 2, 3, 4};
  uchar4 named = {.x = 1, .z = 3};
  float1 single = {level};
  auto grey = float3{0.5f};
  none = {5};
  Sum sum;
  printf("%g %g %g %g %g\n", red.y, none.y, copy.x, full.w, empty.x);
  printf("%g %d %d %d %g %g\n", rows[0].y, cleared[3].y, flat[1].x, named.z, single.x, grey.z);
  printf("%d %g %d\n", sum.total.y, sum.spread.y, corner(1).z);
}
