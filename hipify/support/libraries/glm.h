// Before version 1.0, GLM marks its functions for the device only if it takes the compiler for nvcc.
#ifndef HIPIFY_GLM_H
#define HIPIFY_GLM_H
#ifdef __HIPCC__
#if __has_include(<glm/simd/platform.h>)

#include <glm/simd/platform.h>

#if !defined(GLM_COMPILER_HIP) && defined(GLM_COMPILER_CUDA80)
#undef GLM_COMPILER
#define GLM_COMPILER GLM_COMPILER_CUDA80
#endif

#endif
#endif
#endif
