#include <cstdio>

void CUDART_CB announce(void* text) { std::puts(static_cast<const char*>(text)); }

int main() {
  struct CUstream_st* stream;
  cudaStreamCreate(&stream);
  char text[] = "done";
  cudaLaunchHostFunc(stream, announce, text);
  cudaStreamSynchronize(stream);
  cudaDeviceProp gpu;
  cudaGetDeviceProperties(&gpu, 0);
  std::printf("%d\n", gpu.sparseCudaArraySupported >= 0 && gpu.deferredMappingCudaArraySupported >= 0);
}
