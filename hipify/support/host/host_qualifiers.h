// What CUDA's headers make of their qualifiers for a host compiler, where HIP's do otherwise.
#ifndef HIPIFY_HOST_QUALIFIERS_H
#define HIPIFY_HOST_QUALIFIERS_H
#include "platform.h"
#if !defined(__HIPCC__) && defined(__HIP_PLATFORM_AMD__)

#include <hip/amd_detail/host_defines.h>

// Defined as nothing, it would break [[gnu::__noinline__]].
#undef __noinline__

#ifndef __align__
#define __align__(x) __attribute__((aligned(x)))
#endif
#ifndef __launch_bounds__
#define __launch_bounds__(...)
#endif
#ifndef __managed__
#define __managed__
#endif

#endif
#endif
