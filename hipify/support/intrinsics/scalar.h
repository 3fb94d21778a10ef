// What the headers for intrinsics, atomics and PTX have in common.
#ifndef HIPIFY_SCALAR_H
#define HIPIFY_SCALAR_H
#include "platform.h"

#if defined(__HIPCC__) || (defined(__HIP_PLATFORM_AMD__) && defined(__cplusplus))
#define HIPIFY_HAS_SCALAR 1

#include <stdint.h>

#include <limits>
#include <type_traits>

#ifdef __HIPCC__
#include <hip/hip_runtime.h>
#define HIPIFY_SCALAR __host__ __device__ inline
#else
#define HIPIFY_SCALAR inline
#endif

namespace hipify {
namespace scalar {

template <class T>
struct Identity {
  typedef T type;
};

// A parameter of this type takes no part in deduction, so its argument converts as for a plain function.
template <class T>
using Exactly = typename Identity<T>::type;

template <unsigned Bytes>
using Unsigned = typename std::conditional<
    Bytes == 1, uint8_t,
    typename std::conditional<Bytes == 2, uint16_t,
                              typename std::conditional<Bytes == 4, uint32_t, uint64_t>::type>::type>::type;

template <class To, class From>
HIPIFY_SCALAR To bit_cast(const From& from) {
  static_assert(sizeof(To) == sizeof(From), "hipify: the two types differ in size");
  union Storage {
    HIPIFY_SCALAR Storage() {}
    To value;
  } to;
  __builtin_memcpy(static_cast<void*>(&to.value), &from, sizeof(To));
  return to.value;
}

template <class T>
HIPIFY_SCALAR Unsigned<sizeof(T)> bits_of(const T& value) {
  return bit_cast<Unsigned<sizeof(T)> >(value);
}

template <class T>
HIPIFY_SCALAR T lesser(T a, T b) {
  return b < a ? b : a;
}

template <class T>
HIPIFY_SCALAR T greater(T a, T b) {
  return a < b ? b : a;
}

// The value of the integer type `To` that is nearest to the integer `x`.
template <class To, class From>
HIPIFY_SCALAR To saturated(From x) {
  constexpr To low = (std::numeric_limits<To>::min)(), high = (std::numeric_limits<To>::max)();
  if (x > From(0)) return uint64_t(x) > uint64_t(high) ? high : To(x);
  return int64_t(x) < int64_t(low) ? low : To(x);
}

// Hides where a value came from, so that no flag lets the compiler fuse two roundings into one.
template <class T>
HIPIFY_SCALAR T opaque(T x) {
#ifdef __HIP_DEVICE_COMPILE__
  __asm__("" : "+v"(x));
#else
  __asm__("" : "+m"(x));
#endif
  return x;
}

HIPIFY_SCALAR void compiler_barrier() { __asm__ __volatile__("" ::: "memory"); }

}  // namespace scalar
}  // namespace hipify

#endif
#endif
