#include "hip/hip_runtime.h"
#include <hipcub/hipcub.hpp>

int volume(int side) {
  int cub = side * side * side;
  cub::PtxVersion(side);
  return cub + side;
}
