// hipCUB calls a functor as a constant, and CUB does not.
#ifndef HIPIFY_CONST_FUNCTOR_H
#define HIPIFY_CONST_FUNCTOR_H
#ifdef __HIPCC__

#include <hip/hip_runtime.h>

extern "C++" {
namespace hipify {

template <class Functor>
struct mutable_functor {
  mutable Functor functor;

  template <class... Values>
  __host__ __device__ decltype(auto) operator()(Values&&... values) const {
    return functor(static_cast<Values&&>(values)...);
  }
};

template <class Functor>
__host__ __device__ mutable_functor<Functor> const_callable(Functor functor) {
  return {functor};
}

}  // namespace hipify
}

#endif
#endif
