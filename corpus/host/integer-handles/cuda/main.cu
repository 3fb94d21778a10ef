#include <cufft.h>

typedef unsigned long long Handle;

struct Picture {
  cudaSurfaceObject_t surface = 0;
  Handle texture;
  cufftHandle plan = -1;
  Picture() : texture(surface) {}
  ~Picture() { if (plan != -1) cufftDestroy(plan); }
};

__global__ void peek(cudaTextureObject_t picture, Picture* all, float* out) {
  *out = tex2D<float>(picture, 0.5f, 0.5f) + tex1Dfetch<float>(all->texture, 0);
}

Handle show(Picture* picture, const cudaResourceDesc* resource, const cudaTextureDesc* kind, float* out) {
  cudaCreateTextureObject(&picture->texture, resource, kind, nullptr);
  peek<<<1, 1>>>(picture->surface, picture, out);
  if (picture->surface > 0) cudaDestroyTextureObject(static_cast<cudaTextureObject_t>(picture->surface));
  return picture->surface;
}
