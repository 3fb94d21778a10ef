#include <cub/cub.cuh>

int volume(int side) {
  int cub = side * side * side;
  cub::PtxVersion(side);
  return cub + side;
}
