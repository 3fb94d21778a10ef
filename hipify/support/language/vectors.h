// CUDA's vectors are plain structs. HIP's have constructors, and threadIdx is not one of them.
#ifndef HIPIFY_VECTORS_H
#define HIPIFY_VECTORS_H
#if defined(__cplusplus) && (defined(__HIPCC__) || defined(__HIP_PLATFORM_AMD__))

#include <hip/hip_runtime.h>

extern "C++" {
#include <type_traits>

namespace hipify {

// What `Vector{value}` means in CUDA: a copy of a vector, or else x with the rest zero.
template <class Vector, class T>
__host__ __device__ typename std::enable_if<std::is_convertible<T, Vector>::value, Vector>::type braced(const T& value) {
  return value;
}

template <class Vector, class T>
__host__ __device__ typename std::enable_if<!std::is_convertible<T, Vector>::value, Vector>::type braced(const T& value) {
  Vector vector{};
  vector.x = value;
  return vector;
}

// A uint3 that converts to dim3, as CUDA's does.
struct index3 : uint3 {
  __host__ __device__ index3(unsigned x, unsigned y, unsigned z) : uint3(x, y, z) {}
  __host__ __device__ operator dim3() const { return dim3(x, y, z); }
};

template <class Index>
__host__ __device__ index3 whole(const Index& index) {
  return index3(index.x, index.y, index.z);
}

}  // namespace hipify
}

#endif
#endif
