#include "hipify_support/cub_algorithms.h"
#include "hip/hip_runtime.h"
#include <hipcub/hipcub.hpp>

#include <cstdio>

constexpr int COUNT = 5000;

int main() {
  unsigned* keys;
  hipMallocManaged(&keys, 2 * COUNT * sizeof *keys);
  for (int i = 0; i < COUNT; ++i) keys[i] = i * 2654435761u;
  void* scratch = nullptr;
  size_t bytes = 0;
  hipcub::DeviceRadixSort::SortKeys(scratch, bytes, keys, keys + COUNT, COUNT, 16, 32);
  hipMalloc(&scratch, bytes);
  hipcub::DeviceRadixSort::SortKeys(scratch, bytes, keys, keys + COUNT, COUNT, 16, 32);
  if (hipDeviceSynchronize() != hipSuccess) return 1;
  unsigned digest = 0;
  for (int i = 0; i < COUNT; ++i) digest = digest * 31 + keys[COUNT + i];
  printf("%08x %08x %08x\n", keys[COUNT], keys[2 * COUNT - 1], digest);
}
