// CUDA's forms of the surface calls: reads that return the value, and a boundary mode.
// HIP has no such modes. Out of range, AMD's image instructions read zero and write nothing.
#ifndef HIPIFY_SURFACES_H
#define HIPIFY_SURFACES_H
#ifdef __HIPCC__

#include <hip/hip_runtime.h>

extern "C++" {
namespace hipify {

#define HIPIFY_LIST(...) __VA_ARGS__
#define HIPIFY_SURFACE(shape, parameters, coordinates)                                                              \
  template <class T>                                                                                                \
  __device__ void shape##read(T* value, hipSurfaceObject_t surface, HIPIFY_LIST parameters, int /*mode*/ = 0) {     \
    ::shape##read(value, surface, HIPIFY_LIST coordinates);                                                         \
  }                                                                                                                 \
  template <class T>                                                                                                \
  __device__ T shape##read(hipSurfaceObject_t surface, HIPIFY_LIST parameters, int /*mode*/ = 0) {                  \
    T value;                                                                                                        \
    ::shape##read(&value, surface, HIPIFY_LIST coordinates);                                                        \
    return value;                                                                                                   \
  }                                                                                                                 \
  template <class T>                                                                                                \
  __device__ void shape##write(T value, hipSurfaceObject_t surface, HIPIFY_LIST parameters, int /*mode*/ = 0) {     \
    ::shape##write(value, surface, HIPIFY_LIST coordinates);                                                        \
  }

HIPIFY_SURFACE(surf1D, (int x), (x))
HIPIFY_SURFACE(surf2D, (int x, int y), (x, y))
HIPIFY_SURFACE(surf3D, (int x, int y, int z), (x, y, z))
HIPIFY_SURFACE(surf1DLayered, (int x, int layer), (x, layer))
HIPIFY_SURFACE(surf2DLayered, (int x, int y, int layer), (x, y, layer))
HIPIFY_SURFACE(surfCubemap, (int x, int y, int face), (x, y, face))
#undef HIPIFY_SURFACE
#undef HIPIFY_LIST

}  // namespace hipify
}

#endif
#endif
