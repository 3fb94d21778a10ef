// CUB's macro that exits on an error.
#ifndef HIPIFY_CUB_DEBUG_H
#define HIPIFY_CUB_DEBUG_H

#include <stdlib.h>

#define HIPIFY_CUB_DEBUG_EXIT(...) \
  if (HipcubDebug((__VA_ARGS__))) { exit(1); }

#endif
