// Stands for <cuda/std/complex>, whose numbers are aligned to their whole size and not to one part.
#ifndef HIPIFY_STD_COMPLEX_H
#define HIPIFY_STD_COMPLEX_H
#ifdef __cplusplus

#include "standard.h"

extern "C++" {
#include <complex>

// clang lets device code call whatever is constexpr, and all of <complex>.
namespace hipify {
namespace standard {

template <class T>
struct alignas(2 * sizeof(T)) complex : ::std::complex<T> {
  constexpr complex(T real = T(), T imaginary = T()) : ::std::complex<T>(real, imaginary) {}
  template <class U>
  constexpr complex(const ::std::complex<U>& z) : ::std::complex<T>(T(z.real()), T(z.imag())) {}
  constexpr const ::std::complex<T>& base() const { return *this; }

#define HIPIFY_COMPLEX_ASSIGNMENT(name) \
  template <class U>                    \
  constexpr complex& name(const U& z) { return ::std::complex<T>::name(z), *this; }
#if __cplusplus >= 201402L  // Before, what is constexpr is const.
  HIPIFY_COMPLEX_ASSIGNMENT(operator+=) HIPIFY_COMPLEX_ASSIGNMENT(operator-=)
  HIPIFY_COMPLEX_ASSIGNMENT(operator*=) HIPIFY_COMPLEX_ASSIGNMENT(operator/=)
#endif
};

// These give our class again, so that a template can deduce it from a result.
#define HIPIFY_COMPLEX_OF_TWO(name)                                                                            \
  template <class T>                                                                                           \
  constexpr complex<T> name(const complex<T>& a, const complex<T>& b) { return ::std::name(a.base(), b.base()); } \
  template <class T>                                                                                           \
  constexpr complex<T> name(const complex<T>& a, const T& b) { return ::std::name(a.base(), b); }              \
  template <class T>                                                                                           \
  constexpr complex<T> name(const T& a, const complex<T>& b) { return ::std::name(a, b.base()); }
#define HIPIFY_COMPLEX_OF_ONE(name) \
  template <class T>                \
  constexpr complex<T> name(const complex<T>& z) { return ::std::name(z.base()); }
#define HIPIFY_COMPLEX_FUNCTION(name) \
  using ::std::name;                  \
  HIPIFY_COMPLEX_OF_ONE(name)

HIPIFY_COMPLEX_OF_TWO(operator+) HIPIFY_COMPLEX_OF_TWO(operator-)
HIPIFY_COMPLEX_OF_TWO(operator*) HIPIFY_COMPLEX_OF_TWO(operator/)
HIPIFY_COMPLEX_OF_ONE(operator+) HIPIFY_COMPLEX_OF_ONE(operator-)
HIPIFY_COMPLEX_FUNCTION(conj) HIPIFY_COMPLEX_FUNCTION(sqrt) HIPIFY_COMPLEX_FUNCTION(exp)
HIPIFY_COMPLEX_FUNCTION(log) HIPIFY_COMPLEX_FUNCTION(log10)
HIPIFY_COMPLEX_FUNCTION(sin) HIPIFY_COMPLEX_FUNCTION(cos) HIPIFY_COMPLEX_FUNCTION(tan)
HIPIFY_COMPLEX_FUNCTION(sinh) HIPIFY_COMPLEX_FUNCTION(cosh) HIPIFY_COMPLEX_FUNCTION(tanh)
using ::std::pow;
HIPIFY_COMPLEX_OF_TWO(pow)

template <class T>
constexpr complex<T> polar(const T& size, const T& angle = T()) { return ::std::polar(size, angle); }

}  // namespace standard
}  // namespace hipify
}

#endif
#endif
