// CUdeviceptr is an integer and hipDeviceptr_t a void*. These cross between the two, in C as well.
//   hipify_address(p)     p as an integer
//   hipify_address_in(p)  the same, for `+=` and `++` to change
//   hipify_either(n)      the result of arithmetic, which may go on to be used as a pointer or an integer
// What merely shares its name with a driver pointer passes through them unchanged.
#ifndef HIPIFY_DRIVER_POINTERS_H
#define HIPIFY_DRIVER_POINTERS_H

#ifdef __GNUC__
typedef unsigned long long __attribute__((may_alias)) hipify_pointer_bits;
#else
typedef unsigned long long hipify_pointer_bits;
#endif

#ifdef __cplusplus
#ifdef __HIPCC__
#define HIPIFY_ANYWHERE __attribute__((host, device)) inline
#else
#define HIPIFY_ANYWHERE inline
#endif

extern "C++" {
#include <type_traits>

struct hipify_pointer_or_integer {
  unsigned long long value;
  HIPIFY_ANYWHERE operator void*() const { return reinterpret_cast<void*>(value); }
  HIPIFY_ANYWHERE operator unsigned long long() const { return value; }
};

HIPIFY_ANYWHERE unsigned long long hipify_address(void* pointer) { return (unsigned long long)pointer; }
HIPIFY_ANYWHERE unsigned long long hipify_address(hipify_pointer_or_integer either) { return either.value; }
template <class T>
HIPIFY_ANYWHERE T hipify_address(T other) {
  return other;
}

HIPIFY_ANYWHERE hipify_pointer_bits& hipify_address_in(void*& pointer) { return (hipify_pointer_bits&)pointer; }
HIPIFY_ANYWHERE unsigned long long& hipify_address_in(hipify_pointer_or_integer& either) { return either.value; }
template <class T>
HIPIFY_ANYWHERE T& hipify_address_in(T& other) {
  return other;
}

template <class T, typename std::enable_if<std::is_integral<T>::value, int>::type = 0>
HIPIFY_ANYWHERE hipify_pointer_or_integer hipify_either(T address) {
  return {static_cast<unsigned long long>(address)};
}
template <class T, typename std::enable_if<!std::is_integral<T>::value, int>::type = 0>
HIPIFY_ANYWHERE T hipify_either(T other) {
  return other;
}
}

#undef HIPIFY_ANYWHERE
#else
#define hipify_address(p) _Generic((p), void*: (unsigned long long)(p), default: (p))
#define hipify_address_in(p) (*_Generic(&(p), void**: (hipify_pointer_bits*)&(p), default: &(p)))
#define hipify_either(n) ((void*)(unsigned long long)(n))
#endif

#endif
