#include <cuda_runtime.h>
#include <cstdio>

__global__ void square(int* values) { values[threadIdx.x] *= values[threadIdx.x]; }

int main() {
  int host[4] = {1, 2, 3, 4}, *device;
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cudaMalloc(&device, sizeof host);  // cudaMalloc aligns to 256 bytes.
  cudaMemcpyAsync(device, host, sizeof host, cudaMemcpyHostToDevice, stream);
  square<<<1, 4, 0, stream>>>(device);
  cudaMemcpyAsync(host, device, sizeof host, cudaMemcpyDeviceToHost, stream);
  cudaError_t status = cudaStreamSynchronize(stream);
  std::printf("cudaStreamSynchronize: %d, last: %d\n", status == cudaSuccess, host[3]);
  return cudaFree(device) != cudaSuccess;
}
