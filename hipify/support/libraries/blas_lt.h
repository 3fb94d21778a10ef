// cuBLASLt's attributes that hipBLASLt lacks and that change no result.
#ifndef HIPIFY_BLAS_LT_H
#define HIPIFY_BLAS_LT_H
#include "blas.h"
#include "handle_records.h"
#if defined(__cplusplus) && (defined(__HIPCC__) || defined(__HIP_PLATFORM_AMD__))

#include <hipblaslt/hipblaslt.h>
#include <string.h>

// Numbers that hipBLASLt does not use. Each of these has four bytes, but for the one of fast accumulation.
#define HIPIFY_MATMUL_DESC_COMPUTE_TYPE ((hipblasLtMatmulDescAttributes_t)124)
#define HIPIFY_MATMUL_DESC_SCALE_TYPE ((hipblasLtMatmulDescAttributes_t)125)
#define HIPIFY_MATMUL_DESC_SM_COUNT_TARGET ((hipblasLtMatmulDescAttributes_t)126)
#define HIPIFY_MATMUL_DESC_FAST_ACCUM ((hipblasLtMatmulDescAttributes_t)127)

// These narrow the choice among NVIDIA's kernels. AMD GPUs load from any address.
#define HIPIFY_MATMUL_PREF_REDUCTION_SCHEME_MASK ((hipblasLtMatmulPreferenceAttributes_t)100)
#define HIPIFY_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES ((hipblasLtMatmulPreferenceAttributes_t)101)
#define HIPIFY_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES ((hipblasLtMatmulPreferenceAttributes_t)102)
#define HIPIFY_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES ((hipblasLtMatmulPreferenceAttributes_t)103)
#define HIPIFY_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES ((hipblasLtMatmulPreferenceAttributes_t)104)
#define HIPIFY_MATMUL_PREF_MAX_WAVES_COUNT ((hipblasLtMatmulPreferenceAttributes_t)105)
#define HIPIFY_MATMUL_PREF_IMPL_MASK ((hipblasLtMatmulPreferenceAttributes_t)106)
#define HIPIFY_MATMUL_PREF_SM_COUNT_TARGET ((hipblasLtMatmulPreferenceAttributes_t)107)

typedef enum hipifyBlasLtReductionScheme_t {
  HIPIFY_REDUCTION_SCHEME_NONE = 0,
  HIPIFY_REDUCTION_SCHEME_INPLACE = 1,
  HIPIFY_REDUCTION_SCHEME_COMPUTE_TYPE = 2,
  HIPIFY_REDUCTION_SCHEME_OUTPUT_TYPE = 4,
  HIPIFY_REDUCTION_SCHEME_MASK = 7
} hipifyBlasLtReductionScheme_t;

// Where a descriptor keeps one of the four attributes above.
static inline int32_t* hipifyBlasLtKept(hipblasLtMatmulDesc_t operation, int attribute) {
  int32_t* const kept = (int32_t*)hipifyRecordOf(operation, hipifyRecordOfMatmul, 4 * sizeof(int32_t));
  return kept ? kept + (attribute - HIPIFY_MATMUL_DESC_COMPUTE_TYPE) : NULL;
}

static inline size_t hipifyBlasLtSize(int attribute) { return attribute == HIPIFY_MATMUL_DESC_FAST_ACCUM ? 1 : 4; }

static inline hipblasStatus_t hipifyBlasLtMatmulDescCreate(hipblasLtMatmulDesc_t* operation,
                                                           hipblasComputeType_t compute_type, hipDataType scale_type) {
  const hipblasStatus_t status = hipblasLtMatmulDescCreate(operation, compute_type, scale_type);
  if (status != HIPBLAS_STATUS_SUCCESS) return status;
  int32_t* const kept = hipifyBlasLtKept(*operation, HIPIFY_MATMUL_DESC_COMPUTE_TYPE);
  if (!kept) return hipblasLtMatmulDescDestroy(*operation), HIPBLAS_STATUS_ALLOC_FAILED;
  kept[0] = compute_type, kept[1] = scale_type, kept[2] = kept[3] = 0;
  return status;
}

static inline hipblasStatus_t hipifyBlasLtMatmulDescSetAttribute(hipblasLtMatmulDesc_t operation,
                                                                 hipblasLtMatmulDescAttributes_t attribute,
                                                                 const void* value, size_t bytes) {
  if (attribute < HIPIFY_MATMUL_DESC_COMPUTE_TYPE) return hipblasLtMatmulDescSetAttribute(operation, attribute, value, bytes);
  int32_t* const kept = hipifyBlasLtKept(operation, attribute);
  if (!operation || !kept || !value || bytes != hipifyBlasLtSize(attribute)) return HIPBLAS_STATUS_INVALID_VALUE;
  // hipBLASLt takes the two types only when the descriptor is made.
  if (attribute <= HIPIFY_MATMUL_DESC_SCALE_TYPE && memcmp(kept, value, bytes)) return HIPBLAS_STATUS_NOT_SUPPORTED;
  memcpy(kept, value, bytes);
  return HIPBLAS_STATUS_SUCCESS;
}

static inline hipblasStatus_t hipifyBlasLtMatmulDescGetAttribute(hipblasLtMatmulDesc_t operation,
                                                                 hipblasLtMatmulDescAttributes_t attribute, void* value,
                                                                 size_t room, size_t* written) {
  if (attribute < HIPIFY_MATMUL_DESC_COMPUTE_TYPE)
    return hipblasLtMatmulDescGetAttribute(operation, attribute, value, room, written);
  const int32_t* const kept = hipifyBlasLtKept(operation, attribute);
  const size_t bytes = hipifyBlasLtSize(attribute);
  if (!operation || !kept || (room ? !value || room < bytes : !written)) return HIPBLAS_STATUS_INVALID_VALUE;
  if (room) memcpy(value, kept, bytes);
  if (written) *written = bytes;
  return HIPBLAS_STATUS_SUCCESS;
}

// hipBLASLt's preference is plain numbers that fit the opaque type, and a new one has zero for each.
static inline hipblasStatus_t hipifyBlasLtMatmulPreferenceInit(hipblasLtMatmulPreference_t preference) {
  if (!preference) return HIPBLAS_STATUS_INVALID_VALUE;
  memset(preference, 0, sizeof *preference);
  return HIPBLAS_STATUS_SUCCESS;
}

static inline hipblasStatus_t hipifyBlasLtMatmulPreferenceSetAttribute(hipblasLtMatmulPreference_t preference,
                                                                       hipblasLtMatmulPreferenceAttributes_t attribute,
                                                                       const void* value, size_t bytes) {
  if ((int)attribute < 100) return hipblasLtMatmulPreferenceSetAttribute(preference, attribute, value, bytes);
  return preference && value && bytes ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_INVALID_VALUE;
}

#endif
#endif
