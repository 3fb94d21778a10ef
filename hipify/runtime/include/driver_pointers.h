// CUdeviceptr is an integer and hipDeviceptr_t a void*. These cross between the two, in C as well.
#ifndef HIPIFY_DRIVER_POINTERS_H
#define HIPIFY_DRIVER_POINTERS_H

#ifdef __GNUC__
typedef unsigned long long __attribute__((may_alias)) hipify_pointer_bits;
#else
typedef unsigned long long hipify_pointer_bits;
#endif

// The pointer as an integer that `+=` and `++` can change.
#define hipify_address_in(pointer) (*(hipify_pointer_bits*)&(pointer))

#ifdef __cplusplus
#ifdef __HIPCC__
#define HIPIFY_ANYWHERE __attribute__((host, device)) inline
#else
#define HIPIFY_ANYWHERE inline
#endif

extern "C++" {
// The result of arithmetic, which may go on to be used as a pointer or as an integer.
struct hipify_pointer_or_integer {
  unsigned long long value;
  HIPIFY_ANYWHERE operator void*() const { return reinterpret_cast<void*>(value); }
  HIPIFY_ANYWHERE operator unsigned long long() const { return value; }
};

HIPIFY_ANYWHERE hipify_pointer_or_integer hipify_either(unsigned long long address) { return {address}; }

HIPIFY_ANYWHERE unsigned long long hipify_address(void* pointer) { return (unsigned long long)pointer; }
HIPIFY_ANYWHERE unsigned long long hipify_address(hipify_pointer_or_integer either) { return either.value; }

// What merely shares its name with a driver pointer passes through.
template <class T>
HIPIFY_ANYWHERE T hipify_address(T other) {
  return other;
}
}

#undef HIPIFY_ANYWHERE
#else
#define hipify_either(address) ((void*)(unsigned long long)(address))
#define hipify_address(pointer) ((unsigned long long)(pointer))
#endif

#endif
