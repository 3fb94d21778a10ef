#include <hip/hip_runtime.h>

#ifdef __NVCC__
#pragma nv_diag_suppress 177
#endif

#ifdef __HIPCC__
#define ANYWHERE __host__ __device__
#else
#define ANYWHERE
#endif

ANYWHERE int next(int x) { return x + 1; }
__global__ void step(int* x) { *x = next(*x); }
