#include <cuda_runtime.h>

const char* usage = R"x(cudaFree(")") /* not a comment)x";
int reserve(void** p) { return cudaMalloc(p, 1'000) + '"' + cudaMemset(*p, '\'', 1'0); }
// A comment that goes on: \
   cudaDeviceReset();
int $cudaFree = 0, cudaFreeé = 0;
