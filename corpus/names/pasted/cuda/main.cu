#include <cuda_runtime.h>
#include <cstdio>
#include "calls.h"

#define COUNTER(name) cuda##name##Count
int cudaCopyCount = 0;

int main() {
  int value = 7, *pinned, *device;
  RUNTIME(Malloc)(&device, sizeof value);
  RUNTIME(MallocHost)(&pinned, sizeof value);
  RUNTIME(Memcpy)(device, &value, sizeof value, DIRECTION(HostToDevice));
  RUNTIME(Memcpy)(pinned, device, sizeof value, DIRECTION(DeviceToHost));
  COUNTER(Copy) += 2;
  std::printf("%d %d\n", *pinned, cudaCopyCount);
  RUNTIME(FreeHost)(pinned);
  return JOIN(cuda, Free)(device);
}
