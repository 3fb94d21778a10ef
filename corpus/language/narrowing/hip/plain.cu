#include "hip/hip_runtime.h"

enum Side { left, right };

__global__ void pair(int* out, int a, int b) {
  int both[2] = {a, b + 1};
  float weights[2] = {0.5, 1};
  void* places[] = {&a, &b};
  *out = both[right] * weights[left] + (places[0] != places[1]);
}
