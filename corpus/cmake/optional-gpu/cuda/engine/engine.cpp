#ifdef BLUR_USE_CUDA
#include <cuda_runtime.h>

void smooth(int* x);
#endif

void run(int* x) {
#ifdef BLUR_USE_CUDA
  smooth(x);
  cudaDeviceSynchronize();
#endif
}
