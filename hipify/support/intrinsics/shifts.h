// NVIDIA's GPUs shift every bit out when the count reaches the width. AMD's take the count's lowest bits.
#ifndef HIPIFY_SHIFTS_H
#define HIPIFY_SHIFTS_H

#if defined(__HIPCC__) && defined(__cplusplus)
#define HIPIFY_SHIFT_COUNT(...) hipify::shift_count(__VA_ARGS__)

extern "C++" {
#include <type_traits>

namespace hipify {

template <class Count>
struct ShiftCount {
  Count count;
  constexpr operator Count() const { return count; }  // For a class's own operator.

  // The host shifts as it did.
  template <class T>
  constexpr bool is_too_large() const {
#ifdef __HIP_DEVICE_COMPILE__
    return static_cast<unsigned>(count) >= 8 * sizeof(T);
#else
    return false;
#endif
  }

  template <class T, class = typename std::enable_if<!std::is_class<T>::value>::type, class Result = decltype(+T())>
  friend constexpr Result operator<<(T x, ShiftCount n) {
    return n.is_too_large<Result>() ? 0 : x << n.count;
  }

  template <class T, class = typename std::enable_if<!std::is_class<T>::value>::type, class Result = decltype(+T())>
  friend constexpr Result operator>>(T x, ShiftCount n) {
    return n.is_too_large<Result>() ? x >> (8 * sizeof(Result) - 1) >> 1 : x >> n.count;
  }

  template <class T, class = typename std::enable_if<!std::is_class<T>::value>::type>
  friend constexpr T& operator<<=(T& x, ShiftCount n) { return x = x << n, x; }

  template <class T, class = typename std::enable_if<!std::is_class<T>::value>::type>
  friend constexpr T& operator>>=(T& x, ShiftCount n) { return x = x >> n, x; }
};

template <class Count>
constexpr ShiftCount<Count> shift_count(Count count) { return {count}; }

}  // namespace hipify
}
#else
#define HIPIFY_SHIFT_COUNT(...) (__VA_ARGS__)
#endif

#endif
