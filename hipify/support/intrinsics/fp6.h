// HIP's fp6 types. In ROCm 7.2 their header and that of fp4 define four helpers of the same names.
#ifndef HIPIFY_FP6_H
#define HIPIFY_FP6_H
#if defined(__HIPCC__) && __has_include(<hip/hip_fp6.h>)

#include <hip/hip_runtime.h>

#define half_to_f16 hipify_fp6_half_to_f16
#define half2_to_f16x2 hipify_fp6_half2_to_f16x2
#define hipbf16_to_bf16 hipify_fp6_hipbf16_to_bf16
#define hipbf162_to_bf16x2 hipify_fp6_hipbf162_to_bf16x2
#include <hip/hip_fp6.h>
#undef half_to_f16
#undef half2_to_f16x2
#undef hipbf16_to_bf16
#undef hipbf162_to_bf16x2

#endif
#endif
