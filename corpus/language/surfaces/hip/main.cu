#include "hipify_support/surfaces.h"
#include "hip/hip_runtime.h"

__global__ void shift(hipSurfaceObject_t surface) {
  float plain;
  surf2Dread(&plain, surface, 0, 0);
  float returned = hipify::surf2Dread<float>(surface, 4, 0);
  hipify::surf2Dwrite(plain, surface, 8, 0, hipBoundaryModeTrap);
  hipify::surf2Dwrite(returned, surface, 12, 0, hipBoundaryModeClamp);
  surf2DLayeredwrite(plain, surface, 0, 0, 1);
}
