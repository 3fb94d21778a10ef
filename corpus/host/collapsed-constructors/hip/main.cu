#include "hipify_support/last_error.h"
#include "hipify_support/preferred.h"
#include <hip/hip_runtime.h>

struct Failure {
  int code;
  explicit HIPIFY_PREFERRED Failure(hipError_t status) : code(status) {}
  explicit Failure(hipError_t status) : code(-status) {}
};

void record(hipError_t status);
void record(hipError_t status, int line);

int code() { return Failure(hipGetLastError()).code + hipInit(0); }
