#include <rccl/rccl.h>

void regroup(ncclComm_t comm, ncclComm_t* part, void* data, ncclWindow_t* window) {
  ncclCommSplit(comm, 0, 0, part, nullptr);
#if NCCL_MAJOR >= 2
  ncclCommWindowRegister(comm, data, 4096, window, 0);
#endif
  (void)&ncclSetEncryption;
}
