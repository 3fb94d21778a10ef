// Stands for <cuda/std/bit>, which libcu++ has before C++20 too. clang lets device code call whatever is constexpr.
#ifndef HIPIFY_STD_BIT_H
#define HIPIFY_STD_BIT_H
#ifdef __cplusplus

#include "standard.h"

extern "C++" {
#if __cplusplus >= 202002L
#include <bit>
#else
namespace hipify {
namespace standard {

#define HIPIFY_ON_BITS(Result, name, ...)                                                                     \
  template <class T, int width = std::numeric_limits<T>::digits>                                              \
  constexpr typename std::enable_if<std::is_unsigned<T>::value && width <= 64, Result>::type name(T x) {      \
    return __VA_ARGS__;                                                                                       \
  }
HIPIFY_ON_BITS(int, popcount, __builtin_popcountll(x))
HIPIFY_ON_BITS(int, bit_width, x ? 64 - __builtin_clzll(x) : 0)
HIPIFY_ON_BITS(int, countl_zero, width - standard::bit_width(x))
HIPIFY_ON_BITS(int, countr_zero, x ? __builtin_ctzll(x) : width)
HIPIFY_ON_BITS(int, countl_one, standard::countl_zero(T(~x)))
HIPIFY_ON_BITS(int, countr_one, standard::countr_zero(T(~x)))
HIPIFY_ON_BITS(bool, has_single_bit, standard::popcount(x) == 1)
HIPIFY_ON_BITS(T, bit_floor, x ? T(1) << (standard::bit_width(x) - 1) : 0)
HIPIFY_ON_BITS(T, bit_ceil, x > 1 ? T(1) << standard::bit_width(T(x - 1)) : 1)
#undef HIPIFY_ON_BITS

template <class T, unsigned last = std::numeric_limits<T>::digits - 1>
constexpr T rotl(T x, int count) { return T(x << (count & last) | x >> (-unsigned(count) & last)); }
template <class T>
constexpr T rotr(T x, int count) { return standard::rotl(x, int(-unsigned(count))); }

template <class To, class From>
constexpr To bit_cast(const From& from) { return __builtin_bit_cast(To, from); }

}  // namespace standard
}  // namespace hipify
#endif
}

#endif
#endif
