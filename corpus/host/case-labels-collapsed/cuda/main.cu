#include <cusolverDn.h>

const char* describe(cusolverStatus_t status) {
  switch (status) {
    case CUSOLVER_STATUS_IRS_INTERNAL_ERROR:
      return "the refinement failed";
    case CUSOLVER_STATUS_INTERNAL_ERROR:
      return "failed";
    default:
      return "other";
  }
}
