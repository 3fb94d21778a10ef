#include "hipify_support/cub_algorithms.h"
#include "hipify_support/cub_debug.h"
#include "hipify_support/library_versions.h"
#include "hip/hip_runtime.h"
#include <hipcub/hipcub.hpp>
#include <hipcub/hipcub.hpp>
#include <cstdio>

#if HIPIFY_CUB_VERSION < 101500
#error "the modern branch must be taken"
#endif

int main() {
  int* data;
  HIPIFY_CUB_DEBUG_EXIT(hipMallocManaged(&data, 8 * sizeof(int)));
  for (int i = 0; i < 8; ++i) data[i] = i;
  size_t bytes = 0;
  void* room = nullptr;
  hipcub::DeviceScan::InclusiveSum(room, bytes, data, data, 8);
  hipMalloc(&room, bytes);
  hipcub::DeviceScan::InclusiveSum(room, bytes, data, data, 8);
  hipDeviceSynchronize();
  std::printf("%d\n", data[7]);
}
