#include <nccl.h>

#ifndef __CUDA_BF16_TYPES_EXIST__
#error "bfloat16 would be switched off"
#endif

ncclResult_t exchange(__nv_bfloat16* in, __nv_bfloat16* out, size_t n, ncclComm_t comm, cudaStream_t stream) {
  ncclGroupStart();
  ncclAllReduce(in, in, n, ncclBfloat16, ncclAvg, comm, stream);
  ncclAlltoAll(in, out, n, ncclBfloat16, comm, stream);
  return ncclGroupEnd();
}
