// Stands for <cuda/std/algorithm>.
#ifndef HIPIFY_STD_ALGORITHM_H
#define HIPIFY_STD_ALGORITHM_H
#ifdef __cplusplus

#include <algorithm>

#include "standard.h"

#endif
#endif
