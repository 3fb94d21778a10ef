// NCCL's names for the fp8 types, on every release of RCCL.
#ifndef HIPIFY_NCCL_FP8_H
#define HIPIFY_NCCL_FP8_H
#include "platform.h"
#if defined(__HIPCC__) || defined(__HIP_PLATFORM_AMD__)

#include <rccl/rccl.h>

#if NCCL_VERSION_CODE < NCCL_VERSION(2, 21, 0)
// It has no fp8, and refuses these with ncclInvalidArgument.
#define ncclFloat8e4m3 ((ncclDataType_t)(ncclNumTypes + 1))
#define ncclFloat8e5m2 ((ncclDataType_t)(ncclNumTypes + 2))
#elif NCCL_VERSION_CODE < NCCL_VERSION(2, 24, 0)
#define ncclFloat8e4m3 ncclFp8E4M3
#define ncclFloat8e5m2 ncclFp8E5M2
#endif

#endif
#endif
