#include "hipify_support/device_properties.h"
#include <hip/hip_runtime.h>

void query(int* values, void* pointer) {
  hipifyDeviceGetAttribute(&values[0], hipDeviceAttributeMaxTexture2DWidth, 0);
  hipifyDeviceGetAttribute(&values[1], hipDeviceAttributeMaxSurface2D, 0);
  hipPointerGetAttribute(&values[2], HIP_POINTER_ATTRIBUTE_IS_GPU_DIRECT_RDMA_CAPABLE, (hipDeviceptr_t)pointer);
}

hipError_t share(hipExternalSemaphore_t* semaphore, const hipExternalSemaphoreHandleDesc* handle) {
  return hipImportExternalSemaphore(semaphore, handle);
}
