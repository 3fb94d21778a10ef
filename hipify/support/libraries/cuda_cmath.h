// Stands for <cuda/cmath>: its divisions of integers. clang lets device code call whatever is constexpr.
#ifndef HIPIFY_CUDA_CMATH_H
#define HIPIFY_CUDA_CMATH_H
#ifdef __cplusplus

#include "std_cmath.h"

extern "C++" {
namespace hipify {

template <class A, class B, class Result = typename std::common_type<A, B>::type>
constexpr Result ceil_div(A a, B b) { return Result(a / b + (a % b != 0)); }
template <class A, class B, class Result = typename std::common_type<A, B>::type>
constexpr Result round_up(A a, B b) { return Result(hipify::ceil_div(a, b) * b); }
template <class A, class B, class Result = typename std::common_type<A, B>::type>
constexpr Result round_down(A a, B b) { return Result(a / b * b); }

}  // namespace hipify
}

#endif
#endif
