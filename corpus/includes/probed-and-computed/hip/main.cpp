#include <cstdio>

#define RUNTIME_HEADER <hip/hip_runtime_api.h>
#define LOG_NAME "cuda_runtime.h"
#include RUNTIME_HEADER

#if !__has_include(<hip/hip_fp16.h>)
#error "no half precision"
#endif

int settle() { return hipDeviceSynchronize(); }

int main() { printf("%d %s\n", settle(), LOG_NAME); }
