#include "hipify_support/nvtx_loader.h"
#define HIPBLAS_V2
#define HIPBLAS_USE_HIP_HALF
#include <hipblas/hipblas.h>
#include <rccl/rccl.h>
#include <roctracer/roctx.h>

int main() {
  int version = 0;
  hipblasHandle_t handle;
  roctxRangePushA("start");
  return ncclGetVersion(&version) + hipblasCreate(&handle);
}
