#include "hipify_support/runtime_calls.h"
#include "hip/hip_runtime.h"
#include <cstdio>

int main() {
  int* data;
  hipMallocManaged(&data, 4096);
  *data = 9;
  hipMemLocation device = {hipMemLocationTypeDevice, 0};
  hipMemLocation host = {hipify::memLocationTypeHost, 0};
  hipify::hipMemAdvise(data, 4096, hipMemAdviseSetPreferredLocation, device);
  hipify::hipMemPrefetchAsync(data, 4096, device, 0);
  hipify::hipMemPrefetchAsync(data, 4096, host, 0, 0);
  hipDeviceSynchronize();
  printf("%d\n", *data);
}
