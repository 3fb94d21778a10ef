// Stands for <cuda/functional>, whose function objects took the place of CUB's in CUDA 13.
#ifndef HIPIFY_CUDA_FUNCTIONAL_H
#define HIPIFY_CUDA_FUNCTIONAL_H
#ifdef __cplusplus

#include "std_functional.h"

extern "C++" {
namespace hipify {

// clang lets device code call whatever is constexpr.
#define HIPIFY_CHOOSER(name, choice)                                                       \
  template <class T = void>                                                                \
  struct name {                                                                            \
    constexpr T operator()(const T& a, const T& b) const { return choice; }                \
  };                                                                                       \
  template <>                                                                              \
  struct name<void> {                                                                      \
    template <class A, class B>                                                            \
    constexpr typename std::common_type<A, B>::type operator()(const A& a, const B& b) const { \
      return choice;                                                                       \
    }                                                                                      \
  };
HIPIFY_CHOOSER(maximum, a < b ? b : a)
HIPIFY_CHOOSER(minimum, a < b ? a : b)
#undef HIPIFY_CHOOSER

// nvcc's host pass has to be told what a device lambda returns. clang's can see it.
template <class Result, class Function>
constexpr Function proclaim_return_type(Function function) {
  return function;
}

template <class Function>
constexpr Function proclaim_copyable_arguments(Function function) {
  return function;
}

}  // namespace hipify
}

#endif
#endif
