#include "hip/hip_runtime.h"
#include <rccl/rccl.h>
#include <hip/hip_bf16.h>

#ifndef HIP_INCLUDE_HIP_HIP_BF16_H
#error "bfloat16 would be switched off"
#endif

ncclResult_t exchange(__hip_bfloat16* in, __hip_bfloat16* out, size_t n, ncclComm_t comm, hipStream_t stream) {
  ncclGroupStart();
  ncclAllReduce(in, in, n, ncclBfloat16, ncclAvg, comm, stream);
  ncclAllToAll(in, out, n, ncclBfloat16, comm, stream);
  return ncclGroupEnd();
}
