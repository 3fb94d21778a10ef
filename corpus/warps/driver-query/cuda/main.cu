#include <cuda.h>

static int attribute(CUdevice_attribute which, CUdevice device) {
  int value = 0;
  cuDeviceGetAttribute(&value, which, device);
  return value;
}

int threads(CUdevice device) {
  int width = 0;
  cuInit(0);
  cuDeviceGetAttribute(&width, CU_DEVICE_ATTRIBUTE_WARP_SIZE, device);
  return width + attribute(CU_DEVICE_ATTRIBUTE_WARP_SIZE, device);
}
