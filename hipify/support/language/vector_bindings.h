// Lets `auto [x, y] = v` take a vector apart. ROCm 6.4 keeps the components in a union, which a binding refuses.
#ifndef HIPIFY_VECTOR_BINDINGS_H
#define HIPIFY_VECTOR_BINDINGS_H
#include "platform.h"
#if defined(__cplusplus) && (defined(__HIPCC__) || defined(__HIP_PLATFORM_AMD__))

#include <hip/hip_runtime.h>

extern "C++" {
#include <utility>

namespace std {
template <class T, unsigned rank>
struct tuple_size<HIP_vector_type<T, rank>> : integral_constant<size_t, rank> {};
template <size_t index, class T, unsigned rank>
struct tuple_element<index, HIP_vector_type<T, rank>> {
  typedef T type;
};
}  // namespace std

// A binding looks for these in the vectors' namespace, which is the global one.
template <std::size_t index, class T, unsigned rank>
__host__ __device__ T& get(HIP_vector_type<T, rank>& vector) {
  return reinterpret_cast<T*>(&vector)[index];
}
template <std::size_t index, class T, unsigned rank>
__host__ __device__ const T& get(const HIP_vector_type<T, rank>& vector) {
  return reinterpret_cast<const T*>(&vector)[index];
}
template <std::size_t index, class T, unsigned rank>
__host__ __device__ T&& get(HIP_vector_type<T, rank>&& vector) {
  return static_cast<T&&>(get<index>(vector));
}
}

#endif
#endif
