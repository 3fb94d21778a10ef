// nvcc includes the runtime's header in all that it compiles. This does the same for a HIP compiler.
#ifndef HIPIFY_IMPLICIT_RUNTIME_H
#define HIPIFY_IMPLICIT_RUNTIME_H
#ifdef __HIPCC__

#include <hip/hip_runtime.h>

#endif
#endif
