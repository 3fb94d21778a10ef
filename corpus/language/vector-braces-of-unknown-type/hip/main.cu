#include "hip/hip_runtime.h"
#include <cstdio>

struct Source {
  float scalar() const { return 2; }
  float2 vector() const { return make_float2(3, 4); }
};

struct Ray {
  float3 origin;
  int depth;
};

int main() {
  Source source;
  float2 first{source.scalar(), 0};
  float2 second{source.vector()};
  Ray cleared = {{0, 0, 0}};
  Ray partial = {{1, 0, 0}, 2};
  printf("%g %g %g %g\n", first.y, second.y, cleared.origin.z, partial.origin.y);
}
