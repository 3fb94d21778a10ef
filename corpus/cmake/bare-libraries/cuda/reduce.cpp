#include <cublas_v2.h>
#include <nccl.h>
#include <nvToolsExt.h>

int main() {
  int version = 0;
  cublasHandle_t handle;
  nvtxRangePushA("start");
  return ncclGetVersion(&version) + cublasCreate(&handle);
}
