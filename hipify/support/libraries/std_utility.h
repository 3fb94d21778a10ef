// Stands for <cuda/std/utility>.
#ifndef HIPIFY_STD_UTILITY_H
#define HIPIFY_STD_UTILITY_H
#ifdef __cplusplus

#include <utility>

#include "standard.h"

#endif
#endif
