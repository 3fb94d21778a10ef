#include "hipify_support/nccl_fp8.h"
#include <rccl/rccl.h>

#pragma weak ncclCommWindowRegister

int exponent_bits(ncclDataType_t type) {
  switch (type) {
    case ncclFloat8e4m3: return 4;
    case ncclFloat8e5m2: return 5;
    default: return 0;
  }
}
