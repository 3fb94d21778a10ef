#include <cuda.h>

void query(int* values, void* pointer) {
  cudaDeviceGetAttribute(&values[0], cudaDevAttrMaxTexture2DWidth, 0);
  cudaDeviceGetAttribute(&values[1], cudaDevAttrMaxSurface2DWidth, 0);
  cuPointerGetAttribute(&values[2], CU_POINTER_ATTRIBUTE_IS_GPU_DIRECT_RDMA_CAPABLE, (CUdeviceptr)pointer);
}

cudaError_t share(cudaExternalSemaphore_t* semaphore, const cudaExternalSemaphoreHandleDesc* handle) {
  return cudaImportExternalSemaphore(semaphore, handle);
}
