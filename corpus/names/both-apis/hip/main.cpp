#include <hip/hip_runtime.h>
#include <hip/hip_runtime.h>

bool loads(const char* path) {
  hipModule_t module;
  hipError_t status = hipModuleLoad(&module, path);
  return status == hipSuccess;
}

bool selects(int device) {
  hipError_t status = hipSetDevice(device);
  return status == hipSuccess;
}
