#include "hipify_support/calling_conventions.h"
#include "hipify_support/device_properties.h"
#include "hip/hip_runtime.h"
#include <cstdio>

void CUDART_CB announce(void* text) { std::puts(static_cast<const char*>(text)); }

int main() {
  struct ihipStream_t* stream;
  hipStreamCreate(&stream);
  char text[] = "done";
  hipLaunchHostFunc(stream, announce, text);
  hipStreamSynchronize(stream);
  hipDeviceProp_t gpu;
  hipifyGetDeviceProperties(&gpu, 0);
  std::printf("%d\n", gpu.sparseHipArraySupported >= 0 && gpu.deferredMappingHipArraySupported >= 0);
}
