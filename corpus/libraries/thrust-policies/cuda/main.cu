#include <thrust/execution_policy.h>
#include <thrust/sequence.h>
#include <thrust/system/cuda/error.h>
#include <thrust/system/cuda/execution_policy.h>
#include <cstdio>

static_assert(THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_CUDA, "the GPU does the work");

int main() {
  int* data;
  cudaStream_t stream;
  cudaMallocManaged(&data, 8 * sizeof(int));
  cudaStreamCreate(&stream);
  thrust::sequence(thrust::cuda::par.on(stream), data, data + 4);
  thrust::sequence(thrust::system::cuda::par, data + 4, data + 8, 10);
  cudaDeviceSynchronize();
  std::printf("%d %d %d\n", data[3], data[7], &thrust::cuda_category() == &thrust::system::cuda_category());
}
