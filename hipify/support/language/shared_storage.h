// A __shared__ variable whose type has a constructor. clang rejects it; in CUDA its value starts undefined.
#ifndef HIPIFY_SHARED_STORAGE_H
#define HIPIFY_SHARED_STORAGE_H
#ifdef __HIPCC__

#include <hip/hip_runtime.h>

extern "C++" {
namespace hipify {

template <class T>
struct shared_storage {
  alignas(T) unsigned char bytes[sizeof(T)];
  __device__ T& get() { return *reinterpret_cast<T*>(bytes); }
};

}  // namespace hipify
}

// HIPIFY_SHARED(tile, Cell[8][8]) stands for `__shared__ Cell tile[8][8]`.
#define HIPIFY_SHARED(name, ...)                                        \
  __shared__ hipify::shared_storage<__VA_ARGS__> hipify_storage_##name; \
  auto& name = hipify_storage_##name.get()

#endif
#endif
