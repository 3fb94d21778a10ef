#include "hip/hip_runtime.h"
#include <thrust/execution_policy.h>
#include <thrust/sequence.h>
#include <thrust/system/hip/error.h>
#include <thrust/system/hip/execution_policy.h>
#include <cstdio>

static_assert(THRUST_DEVICE_SYSTEM == THRUST_DEVICE_SYSTEM_HIP, "the GPU does the work");

int main() {
  int* data;
  hipStream_t stream;
  hipMallocManaged(&data, 8 * sizeof(int));
  hipStreamCreate(&stream);
  thrust::sequence(thrust::hip::par.on(stream), data, data + 4);
  thrust::sequence(thrust::system::hip::par, data + 4, data + 8, 10);
  hipDeviceSynchronize();
  std::printf("%d %d %d\n", data[3], data[7], &thrust::hip_category() == &thrust::system::hip_category());
}
