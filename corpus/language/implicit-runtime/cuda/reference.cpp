#include <cstdio>
#include "pixel.h"

float brightness(const Pixel* pixel) { return pixel->x + pixel->y; }

int main() {
  const Pixel pixel = {1, 2};
  printf("%g\n", brightness(&pixel));
}
