#include <cuda_fp16.h>

// Both runtimes switch to the per-thread entry points with macros.
#ifndef cudaMemsetAsync
#error the default stream is not the per-thread one
#endif

__device__ __half operator+(const __half& left, const __half&) { return left; }

int main() { return cudaStreamSynchronize(cudaStreamPerThread); }
