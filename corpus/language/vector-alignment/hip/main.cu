#include "hip/hip_runtime.h"

struct Particle {
  int id;
  double4 place;
};

struct Packed {
  float4 place;
  double4* history;
};

__global__ void move(Particle* p) {
  double4 place = p->place;
  p->place.x = place.y;
}
