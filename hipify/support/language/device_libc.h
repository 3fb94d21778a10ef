// The C library's functions that device code can call, under their names in std too.
#ifndef HIPIFY_DEVICE_LIBC_H
#define HIPIFY_DEVICE_LIBC_H
#ifdef __HIPCC__

#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

// The standard headers took these names before HIP declared its overloads for the device.
namespace std {
using ::free;
using ::malloc;
using ::memcpy;
using ::memset;
using ::printf;
}  // namespace std

#endif
#endif
