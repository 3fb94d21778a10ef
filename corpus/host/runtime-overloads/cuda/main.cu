#include <cstdio>

__constant__ int scale;
__global__ void apply(int* value) { *value *= scale; }

int main() {
  cudaEvent_t timed, untimed;
  cudaEventCreate(&timed);
  cudaEventCreate(&untimed, cudaEventDisableTiming);
  int *on_host, *on_device, three = 3;
  cudaHostAlloc(&on_host, sizeof(int), cudaHostAllocMapped);
  cudaHostGetDevicePointer(&on_device, on_host, 0);
  cudaHostGetDevicePointer((void**)&on_device, on_host, 0);
  *on_host = 7;
  cudaMemcpyToSymbolAsync(scale, &three, sizeof three);
  cudaMemcpyToSymbolAsync(scale, &three, sizeof three, 0, cudaMemcpyHostToDevice, 0);
  void* arguments[] = {&on_device};
  cudaLaunchCooperativeKernel(apply, 1, 1, arguments);
  cudaDeviceSynchronize();
  printf("%d\n", *on_host);
}
