// HIP's vectors have operators that take any operand as it is. They would beat one of the project's that needs a
// conversion or is a template. Each macro declares an overload that fits as well as HIP's, and calls the project's.
#ifndef HIPIFY_VECTOR_OPERATORS_H
#define HIPIFY_VECTOR_OPERATORS_H

#include "platform.h"

#if defined(__cplusplus) && defined(__HIP_PLATFORM_AMD__)

#include <hip/hip_runtime.h>

extern "C++" {
#include <type_traits>
#include <utility>
}

#include "preferred.h"

#define HIPIFY_RESULT(op, A, B) decltype(std::declval<A>() op std::declval<B>())
#define HIPIFY_ANY_OTHER(Scalar) \
  template <class S,             \
            typename std::enable_if<std::is_convertible<S, Scalar>::value && !std::is_same<S, Scalar>::value, int>::type = 0>

// For `operator op(Scalar, Vector)`, with a scalar of another type.
#define HIPIFY_FORWARD_LEFT(op, Scalar, Vector)                                                      \
  HIPIFY_ANY_OTHER(Scalar)                                                                           \
  __host__ __device__ HIPIFY_RESULT(op, Scalar, Vector) HIPIFY_STAND_IN operator op(S a, Vector b) { \
    return static_cast<Scalar>(a) op b;                                                              \
  }

// For `operator op(Vector, Scalar)`.
#define HIPIFY_FORWARD_RIGHT(op, Vector, Scalar)                                                     \
  HIPIFY_ANY_OTHER(Scalar)                                                                           \
  __host__ __device__ HIPIFY_RESULT(op, Vector, Scalar) HIPIFY_STAND_IN operator op(Vector a, S b) { \
    return a op static_cast<Scalar>(b);                                                              \
  }

// For `operator op(A, B)`, with operands that constructors convert to A and B.
#define HIPIFY_FORWARD(op, FromA, FromB, A, B)                                                       \
  __host__ __device__ inline HIPIFY_RESULT(op, A, B) HIPIFY_STAND_IN operator op(FromA a, FromB b) { \
    return static_cast<A>(a) op static_cast<B>(b);                                                   \
  }

// For `template <class T> operator op(T, T)`. Only a plain function can beat HIP's plain ones. As a template's friend
// it is compiled when it is called, so the project's template need not suit every vector.
#define HIPIFY_FORWARD_TO_TEMPLATE(op, A, Vector) HIPIFY_DEFINE_WHEN_CALLED(op, A, Vector, __COUNTER__)
#define HIPIFY_DEFINE_WHEN_CALLED(op, A, Vector, number) HIPIFY_DEFINE_AS_FRIEND(op, A, Vector, number)
#define HIPIFY_DEFINE_AS_FRIEND(op, A, Vector, number)                                                \
  __host__ __device__ inline decltype(auto) HIPIFY_STAND_IN operator op(A, Vector);                   \
  template <class T>                                                                                  \
  struct hipify_operator_##number {                                                                   \
    friend __host__ __device__ decltype(auto) HIPIFY_STAND_IN operator op(A a, Vector b) {            \
      return operator op<T>(a, b);                                                                    \
    }                                                                                                 \
  };                                                                                                  \
  static_assert(sizeof(hipify_operator_##number<Vector>) > 0, "defines the operator");

#endif
#endif
