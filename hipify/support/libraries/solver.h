// hipSOLVER refuses these calls, which only choose between algorithms. They serve C as well as C++.
#ifndef HIPIFY_SOLVER_H
#define HIPIFY_SOLVER_H
#include "platform.h"
#if (defined(__HIPCC__) || defined(__HIP_PLATFORM_AMD__)) && __has_include(<hipsolver/hipsolver.h>)

#include <hipsolver/hipsolver.h>

static inline hipsolverStatus_t hipifySolverDnSetAdvOptions(hipsolverDnParams_t options, hipsolverDnFunction_t function,
                                                            hipsolverAlgMode_t algorithm) {
  (void)function, (void)algorithm;
  return options ? HIPSOLVER_STATUS_SUCCESS : HIPSOLVER_STATUS_INVALID_VALUE;
}

static inline hipsolverStatus_t hipifySolverRfSetAlgs(hipsolverRfHandle_t handle, hipsolverRfFactorization_t factorization,
                                                      hipsolverRfTriangularSolve_t solve) {
  (void)factorization, (void)solve;
  return handle ? HIPSOLVER_STATUS_SUCCESS : HIPSOLVER_STATUS_NOT_INITIALIZED;
}

static inline hipsolverStatus_t hipifySolverRfSetResetValuesFastMode(hipsolverRfHandle_t handle,
                                                                     hipsolverRfResetValuesFastMode_t mode) {
  (void)mode;
  return handle ? HIPSOLVER_STATUS_SUCCESS : HIPSOLVER_STATUS_NOT_INITIALIZED;
}

#endif
#endif
