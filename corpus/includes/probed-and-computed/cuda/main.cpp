#include <cstdio>

#define RUNTIME_HEADER <cuda_runtime_api.h>
#define LOG_NAME "cuda_runtime.h"
#include RUNTIME_HEADER

#if !__has_include(<cuda_fp16.h>)
#error "no half precision"
#endif

int settle() { return cudaDeviceSynchronize(); }

int main() { printf("%d %s\n", settle(), LOG_NAME); }
