#pragma once
#include <rccl/rccl.h>

#if NCCL_VERSION_CODE >= NCCL_VERSION(2, 28, 0)
#include <nccl_device.h>
#endif

#if NCCL_VERSION_CODE >= NCCL_VERSION(2, 27, 0)
#define HAVE_SHRINK 1
#else
#define HAVE_SHRINK 0
#endif
