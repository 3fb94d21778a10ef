// CUDA's vectors are plain structs. HIP's have constructors, and threadIdx is not one of them.
#ifndef HIPIFY_VECTORS_H
#define HIPIFY_VECTORS_H
#include "platform.h"
#ifdef __cplusplus
extern "C++" {
#include <type_traits>

// This part needs no ROCm, since a template may be shared with a target that is built without it.
namespace hipify {

template <class Target, class Value>
struct is_first_component : std::false_type {};

template <class Target, class Value, class Plain = typename std::remove_cv<Target>::type>
struct braced_as {
  static constexpr bool is_padded = is_first_component<Plain, Value>::value;
  static constexpr bool is_cast = std::is_scalar<Plain>::value && !std::is_pointer<Plain>::value;
  static constexpr bool is_passed = !is_padded && !std::is_scalar<Plain>::value;
  using type = Plain;
};

// What `Target{value}` means in CUDA. For a type that is no vector, nothing changes.
template <class Target, class Value, class As = braced_as<Target, Value>>
constexpr typename std::enable_if<As::is_passed, Value&&>::type braced(Value&& value) {
  return static_cast<Value&&>(value);
}

template <class Target, class Value, class As = braced_as<Target, Value>>
constexpr typename std::enable_if<As::is_cast, typename As::type>::type braced(const Value& value) {
  return static_cast<typename As::type>(value);
}

template <class Target>
constexpr Target braced(typename std::enable_if<std::is_pointer<Target>::value, Target>::type pointer) {
  return pointer;
}

}  // namespace hipify
}
#endif

#if defined(__cplusplus) && (defined(__HIPCC__) || defined(__HIP_PLATFORM_AMD__))
#include <hip/hip_runtime.h>

extern "C++" {
namespace hipify {

template <class T, unsigned rank, class Value>
struct is_first_component<HIP_vector_type<T, rank>, Value> : std::is_convertible<Value, T> {};

template <class Vector, class T, unsigned rank, class Value>
__host__ __device__ constexpr Vector padded(const HIP_vector_type<T, rank>*, const Value& x) {
  return Vector(x);
}
#define HIPIFY_PADDED(rank, ...)                                                            \
  template <class Vector, class T, class Value>                                             \
  __host__ __device__ constexpr Vector padded(const HIP_vector_type<T, rank>*, const Value& x) { \
    return Vector(x, __VA_ARGS__);                                                          \
  }
HIPIFY_PADDED(2, 0)
HIPIFY_PADDED(3, 0, 0)
HIPIFY_PADDED(4, 0, 0, 0)
#undef HIPIFY_PADDED

// A vector gets x with the rest zero, unless the value is a vector too.
template <class Target, class Value, class As = braced_as<Target, Value>>
__host__ __device__ constexpr typename std::enable_if<As::is_padded, typename As::type>::type braced(const Value& value) {
  return padded<typename As::type>(static_cast<typename As::type*>(nullptr), value);
}

// The same for values that a macro or a pack supplies, or a whole list that a macro does.
template <class Vector>
struct components;
template <class T, unsigned rank>
struct components<HIP_vector_type<T, rank>> {
  T values[rank];
};

template <class Vector, std::size_t = sizeof(components<Vector>)>
__host__ __device__ Vector braced(const components<Vector>& list) {
  Vector vector;
  __builtin_memcpy(static_cast<void*>(&vector), list.values, sizeof vector);
  return vector;
}

template <class Vector, class X, class Y, class... Others>
__host__ __device__ Vector braced(const X& x, const Y& y, const Others&... others) {
  using T = typename Vector::value_type;
  return braced<Vector>({{static_cast<T>(x), static_cast<T>(y), static_cast<T>(others)...}});
}

// A component of char4 and its kin, with the type that it has in CUDA.
__host__ __device__ inline signed char& as_signed(char& component) { return reinterpret_cast<signed char&>(component); }
__host__ __device__ inline const signed char& as_signed(const char& component) {
  return reinterpret_cast<const signed char&>(component);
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
