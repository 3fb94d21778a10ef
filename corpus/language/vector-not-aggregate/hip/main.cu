#include "hipify_support/vector_bindings.h"
#include "hip/hip_runtime.h"

constexpr int2 tile = {16, 8};
static_assert(tile.x == 16, "width");

int area(int2 size) {
  auto [width, height] = size;
  return width * height + tile.y;
}
