#include "hipify_support/device_settings.h"
#include <cassert>
#include <cstdio>
#include <hip/hip_runtime.h>

int main() {
  int devices[] = {0};
  assert(hipInit(0) == hipSuccess);
  assert(hipifyDevicePrimaryCtxSetFlags(0, hipDeviceScheduleBlockingSync) == hipSuccess);
  assert(hipifySetValidDevices(devices, 1) == hipSuccess);

  size_t buffer = 0, stack = 0;
  assert(hipifyDeviceSetLimit(hipLimitPrintfFifoSize, 1 << 24) == hipSuccess);
  assert(hipifyDeviceSetLimit(hipLimitStackSize, 4096) == hipSuccess);
  hipifyDeviceGetLimit(&buffer, hipLimitPrintfFifoSize);
  hipifyDeviceGetLimit(&stack, hipLimitStackSize);
  printf("%zu %zu\n", buffer, stack);

  hipCtx_t context;
  unsigned flags, version = 0;
  hipCtxGetCurrent(&context);
  assert(hipGetDeviceFlags(&flags) == hipSuccess);
  assert(hipifyCtxGetApiVersion(context, &version) == hipSuccess && version >= 3020);
}
