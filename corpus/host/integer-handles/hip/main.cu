#include "hip/hip_runtime.h"
#include <stdint.h>
#include <hipfft/hipfft.h>

typedef unsigned long long Handle;

struct Picture {
  hipSurfaceObject_t surface = 0;
  Handle texture;
  hipfftHandle plan = (hipfftHandle)(uintptr_t)(-1);
  Picture() : texture((uintptr_t)(surface)) {}
  ~Picture() { if (plan != (hipfftHandle)(uintptr_t)(-1)) hipfftDestroy(plan); }
};

__global__ void peek(hipTextureObject_t picture, Picture* all, float* out) {
  *out = tex2D<float>(picture, 0.5f, 0.5f) + tex1Dfetch<float>((hipTextureObject_t)(uintptr_t)(all->texture), 0);
}

Handle show(Picture* picture, const hipResourceDesc* resource, const hipTextureDesc* kind, float* out) {
  hipCreateTextureObject((hipTextureObject_t*)(&picture->texture), resource, kind, nullptr);
  peek<<<1, 1>>>((hipTextureObject_t)(uintptr_t)(picture->surface), picture, out);
  if ((uintptr_t)(picture->surface) > 0) hipDestroyTextureObject(static_cast<hipTextureObject_t>((hipTextureObject_t)(uintptr_t)(picture->surface)));
  return (uintptr_t)(picture->surface);
}
