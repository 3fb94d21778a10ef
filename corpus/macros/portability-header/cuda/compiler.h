#pragma once
#ifdef __CUDACC__
#define BUILT_BY_NVCC 1
#endif
#ifdef __HIPCC__
#define BUILT_BY_HIPCC 1
#endif
