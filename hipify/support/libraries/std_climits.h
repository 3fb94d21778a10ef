// Stands for <cuda/std/climits>.
#ifndef HIPIFY_STD_CLIMITS_H
#define HIPIFY_STD_CLIMITS_H
#ifdef __cplusplus

#include <climits>

#include "standard.h"

#endif
#endif
