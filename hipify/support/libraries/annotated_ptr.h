// Stands for <cuda/annotated_ptr>. Its properties only steer NVIDIA's L2 cache, so these are plain pointers.
#ifndef HIPIFY_ANNOTATED_PTR_H
#define HIPIFY_ANNOTATED_PTR_H

#include "cuda_barrier.h"

#ifdef HIPIFY_HAS_SCALAR
#include <hip/hip_runtime_api.h>

extern "C++" {
namespace hipify {

// clang lets device code call whatever is constexpr.
struct access_property {
  struct shared {};
  struct global {};
  struct normal {
    constexpr operator hipAccessProperty() const { return hipAccessPropertyNormal; }
  };
  struct streaming {
    constexpr operator hipAccessProperty() const { return hipAccessPropertyStreaming; }
  };
  struct persisting {
    constexpr operator hipAccessProperty() const { return hipAccessPropertyPersisting; }
  };
  template <class... Hints>
  constexpr access_property(Hints...) {}
};

template <class T, class Property>
class annotated_ptr {
  T* target_ = nullptr;

 public:
  typedef T value_type;
  typedef size_t size_type;
  typedef T& reference;
  typedef T* pointer;
  typedef const T* const_pointer;
  typedef ptrdiff_t difference_type;

  annotated_ptr() = default;
  constexpr explicit annotated_ptr(T* target) : target_(target) {}
  constexpr annotated_ptr(T* target, access_property) : target_(target) {}
  template <class U, class Other>
  constexpr annotated_ptr(const annotated_ptr<U, Other>& other) : target_(other.get()) {}

  constexpr T* get() const { return target_; }
  constexpr T* operator->() const { return target_; }
  constexpr T& operator*() const { return *target_; }
  constexpr T& operator[](ptrdiff_t index) const { return target_[index]; }
  constexpr explicit operator bool() const { return target_ != nullptr; }
  constexpr ptrdiff_t operator-(annotated_ptr other) const { return target_ - other.target_; }
};

template <class T, class Property>
constexpr T* associate_access_property(T* target, Property) { return target; }
template <class Size, class Property>
HIPIFY_SCALAR void apply_access_property(const volatile void*, Size, Property) {}
// The bytes are indeterminate afterwards, so they may as well stay.
HIPIFY_SCALAR void discard_memory(volatile void*, size_t) {}

template <class To, class From, class Property, class... Rest>
HIPIFY_SCALAR void memcpy_async(To to, annotated_ptr<From, Property> from, Rest&&... rest) {
  hipify::memcpy_async(&*to, from.get(), rest...);
}

template <class Group, class To, class From, class Property, class Size, class Sync>
HIPIFY_SCALAR void memcpy_async(const Group& group, To to, annotated_ptr<From, Property> from, Size size, Sync& sync) {
  hipify::memcpy_async(group, &*to, from.get(), size, sync);
}

}  // namespace hipify
}
#endif

#endif
