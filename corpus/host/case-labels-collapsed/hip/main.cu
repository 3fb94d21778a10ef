#include "hip/hip_runtime.h"
#include <hipsolver/hipsolver.h>

const char* describe(hipsolverStatus_t status) {
  switch (status) {

      return "the refinement failed";
    case HIPSOLVER_STATUS_INTERNAL_ERROR:
      return "failed";
    default:
      return "other";
  }
}
