#include "features.h"

ncclResult_t without(int rank, ncclComm_t comm, ncclComm_t* rest) {
#if HAVE_SHRINK
  return ncclCommShrink(comm, &rank, 1, rest, nullptr, NCCL_SHRINK_DEFAULT);
#elif NCCL_MINOR >= 18
  return ncclCommSplit(comm, rank, 0, rest, nullptr);
#else
  return ncclInvalidUsage;
#endif
}
