// Adds whose result is discarded, in the form that each architecture does in hardware.
// They need coarse-grained memory: an add to managed or mapped host memory can be lost.
#ifndef HIPIFY_ATOMIC_FAST_H
#define HIPIFY_ATOMIC_FAST_H

#include "atomics.h"

#ifdef __HIPCC__
namespace hipify {

__device__ inline void atomic_add_no_return(float* address, float value) {
#ifdef __gfx908__
  // Its hardware add returns nothing, so only this function reaches it. On gfx942 this one is a loop.
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
  atomicAddNoRet(address, value);
#pragma clang diagnostic pop
#else
  unsafeAtomicAdd(address, value);
#endif
}

__device__ inline void atomic_add_no_return(double* address, double value) { unsafeAtomicAdd(address, value); }

// Every other type, so that the call is right in a template too.
template <class Address, class Value,
          class = typename std::enable_if<!std::is_convertible<Address, float*>::value &&
                                          !std::is_convertible<Address, double*>::value>::type>
__device__ inline void atomic_add_no_return(Address address, Value value) {
  atomicAdd(address, value);
}

}  // namespace hipify
#endif
#endif
