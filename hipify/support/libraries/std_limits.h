// Stands for <cuda/std/limits>.
#ifndef HIPIFY_STD_LIMITS_H
#define HIPIFY_STD_LIMITS_H
#ifdef __cplusplus

#include <limits>

#include "standard.h"

#endif
#endif
