#include "hipify_support/device_properties.h"
#include "hipify_support/versions.h"
#include "hip/hip_runtime.h"
#include <cstdio>

__global__ void architecture(int* out) {
#ifdef HIPIFY_CUDA_ARCH
  *out = HIPIFY_CUDA_ARCH;
#endif
}

__global__ void scale(int* value, bool is_recent) {
#if HIPIFY_CUDA_ARCH >= 800
  if (is_recent) *value *= 2;
#endif
  if (!is_recent) *value += *value;
}

int main() {
  hipDeviceProp_t device;
  hipFuncAttributes kernel;
  int major, minor, runtime, driver, *out;
  hipifyGetDeviceProperties(&device, 0);
  hipifyDeviceGetAttribute(&major, hipDeviceAttributeComputeCapabilityMajor, 0);
  hipifyDeviceGetAttribute(&minor, hipDeviceAttributeComputeCapabilityMinor, 0);
  hipifyFuncGetAttributes(&kernel, reinterpret_cast<const void*>(architecture));
  hipifyRuntimeGetVersion(&runtime);
  hipifyDriverGetVersion(&driver);
  hipMallocManaged(&out, 2 * sizeof *out);
  out[1] = 21;
  architecture<<<1, 1>>>(out);
  scale<<<1, 1>>>(out + 1, device.major >= 8);
  hipDeviceSynchronize();
  printf("properties %d, attributes %d\n", device.major * 100 + device.minor * 10 == *out, major * 100 + minor * 10 == *out);
  printf("kernel %d, scaled %d\n", kernel.ptxVersion * 10 == *out, out[1]);
  printf("runtime %d, driver %d\n", runtime == HIPIFY_CUDART_VERSION, driver < 2 * HIPIFY_CUDART_VERSION);
}
