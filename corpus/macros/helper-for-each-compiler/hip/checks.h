#pragma once
#include <cstdlib>

#ifdef __HIPCC__
#define CUDA_MUST(call) ((call) == hipSuccess ? void() : std::abort())
#endif

#ifdef __HIPCC__
#define HIP_MUST(call) ((call) == hipSuccess ? void() : std::abort())
#endif
