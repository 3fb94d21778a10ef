// Calls whose hipSPARSE forms take other types than cuSPARSE's. They serve C as well as C++.
#ifndef HIPIFY_SPARSE_H
#define HIPIFY_SPARSE_H
#include "platform.h"
#if (defined(__HIPCC__) || defined(__HIP_PLATFORM_AMD__)) && __has_include(<hipsparse/hipsparse.h>)

#include <hipsparse/hipsparse.h>

static inline hipsparseStatus_t hipifySparseSpVV_bufferSize(hipsparseHandle_t handle, hipsparseOperation_t operation,
                                                            hipsparseConstSpVecDescr_t x, hipsparseConstDnVecDescr_t y,
                                                            const void* result, hipDataType type, size_t* bytes) {
  return hipsparseSpVV_bufferSize(handle, operation, x, y, (void*)result, type, bytes);
}

#endif
#endif
