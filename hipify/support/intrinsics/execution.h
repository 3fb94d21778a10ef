// Traps, sleeps and address spaces.
#ifndef HIPIFY_EXECUTION_H
#define HIPIFY_EXECUTION_H

#include "scalar.h"

#ifdef __HIPCC__

#ifdef __HIP_DEVICE_COMPILE__
#define HIPIFY_ON_DEVICE(device, host) (device)
#else
#define HIPIFY_ON_DEVICE(device, host) (host)
#endif

namespace hipify {

[[noreturn]] HIPIFY_SCALAR void trap() { __builtin_trap(); }
HIPIFY_SCALAR void brkpt() { __builtin_debugtrap(); }

// CUDA sleeps for anything up to twice the time, and for 1 ms at most. A step here is 64 clock cycles.
HIPIFY_SCALAR void nanosleep(unsigned nanoseconds) {
  for (unsigned steps = scalar::lesser(nanoseconds, 1000000u) / 64; steps; --steps)
    HIPIFY_ON_DEVICE(__builtin_amdgcn_s_sleep(1), scalar::compiler_barrier());
}

HIPIFY_SCALAR unsigned isShared(const void* address) {
  return HIPIFY_ON_DEVICE(__builtin_amdgcn_is_shared(address), ((void)address, false));
}

HIPIFY_SCALAR unsigned isLocal(const void* address) {
  return HIPIFY_ON_DEVICE(__builtin_amdgcn_is_private(address), ((void)address, false));
}

// Constant memory is global memory on AMD's GPUs, so this holds for it too.
HIPIFY_SCALAR unsigned isGlobal(const void* address) { return !isShared(address) && !isLocal(address); }

HIPIFY_SCALAR size_t cvta_generic_to_global(const void* address) { return size_t(address); }
HIPIFY_SCALAR void* cvta_global_to_generic(size_t address) { return (void*)address; }

// As in CUDA, an address in shared memory fits 32 bits.
HIPIFY_SCALAR size_t cvta_generic_to_shared(const void* address) {
  return HIPIFY_ON_DEVICE(uint32_t(size_t((const __attribute__((address_space(3))) void*)address)), size_t(address));
}

HIPIFY_SCALAR void* cvta_shared_to_generic(size_t address) {
  return HIPIFY_ON_DEVICE((void*)(__attribute__((address_space(3))) void*)address, (void*)address);
}

}  // namespace hipify
#endif
#endif
