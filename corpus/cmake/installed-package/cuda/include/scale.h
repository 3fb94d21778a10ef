#include <cuda_runtime.h>

#if CUDART_VERSION >= 11000
cudaError_t scale(int* x);
#endif
