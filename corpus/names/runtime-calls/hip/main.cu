#include <hip/hip_runtime.h>
#include <cstdio>

__global__ void square(int* values) { values[threadIdx.x] *= values[threadIdx.x]; }

int main() {
  int host[4] = {1, 2, 3, 4}, *device;
  hipStream_t stream;
  hipStreamCreateWithFlags(&stream, hipStreamNonBlocking);
  hipMalloc(&device, sizeof host);  // cudaMalloc aligns to 256 bytes.
  hipMemcpyAsync(device, host, sizeof host, hipMemcpyHostToDevice, stream);
  square<<<1, 4, 0, stream>>>(device);
  hipMemcpyAsync(host, device, sizeof host, hipMemcpyDeviceToHost, stream);
  hipError_t status = hipStreamSynchronize(stream);
  std::printf("cudaStreamSynchronize: %d, last: %d\n", status == hipSuccess, host[3]);
  return hipFree(device) != hipSuccess;
}
