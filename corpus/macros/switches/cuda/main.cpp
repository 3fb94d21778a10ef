#define CUDA_API_PER_THREAD_DEFAULT_STREAM
#define __CUDA_NO_HALF_OPERATORS__
#include <cuda_fp16.h>
#include <cuda_runtime.h>

// Both runtimes switch to the per-thread entry points with macros.
#ifndef cudaMemsetAsync
#error the default stream is not the per-thread one
#endif

inline __half operator+(const __half& left, const __half&) { return left; }

// Its support header includes the runtime at the top, so the definitions have to come there too.
cudaError_t enlarge() { return cudaDeviceSetLimit(cudaLimitStackSize, 4096); }
