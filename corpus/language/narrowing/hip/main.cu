#include "hipify_support/lenient.h"
#include "hip/hip_runtime.h"
#include <cstdio>

struct Size {
  unsigned width;
  float scale;
};

int main(int count, char**) {
  register double scale = 1.5;
  Size size = {count, scale};
  dim3 grid{count, count + 1};
  printf("%u %g %u\n", size.width, size.scale, grid.y);
}
