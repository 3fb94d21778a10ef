// HIP's fp4 conversions, where ROCm has them. Projects include CUDA's header behind a test of its version alone,
// and each use of one that ROCm lacks is reported.
#ifndef HIPIFY_FP4_H
#define HIPIFY_FP4_H
#if defined(__HIPCC__) && __has_include(<hip/hip_fp4.h>)

#include <hip/hip_runtime.h>

#include <hip/hip_fp4.h>

#endif
#endif
