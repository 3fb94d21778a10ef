#include <hip/hip_runtime.h>

const char* usage = R"x(cudaFree(")") /* not a comment)x";
int reserve(void** p) { return hipMalloc(p, 1'000) + '"' + hipMemset(*p, '\'', 1'0); }
// A comment that goes on: \
   cudaDeviceReset();
int $cudaFree = 0, cudaFreeé = 0;
