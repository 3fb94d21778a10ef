#include <cassert>
#include <cstdio>
#include <cuda.h>

int main() {
  int devices[] = {0};
  assert(cuInit(0) == CUDA_SUCCESS);
  assert(cuDevicePrimaryCtxSetFlags(0, CU_CTX_SCHED_BLOCKING_SYNC) == CUDA_SUCCESS);
  assert(cudaSetValidDevices(devices, 1) == cudaSuccess);

  size_t buffer = 0, stack = 0;
  assert(cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 1 << 24) == cudaSuccess);
  assert(cudaDeviceSetLimit(cudaLimitStackSize, 4096) == cudaSuccess);
  cudaDeviceGetLimit(&buffer, cudaLimitPrintfFifoSize);
  cudaDeviceGetLimit(&stack, cudaLimitStackSize);
  printf("%zu %zu\n", buffer, stack);

  CUcontext context;
  unsigned flags, version = 0;
  cuCtxGetCurrent(&context);
  assert(cuCtxGetFlags(&flags) == CUDA_SUCCESS);
  assert(cuCtxGetApiVersion(context, &version) == CUDA_SUCCESS && version >= 3020);
}
