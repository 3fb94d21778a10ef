#include <hip/hip_runtime.h>
#include "api.h"

void settle(hipStream_t stream) {
  hipStreamSynchronize(stream);
  hipDeviceSynchronize();
}
