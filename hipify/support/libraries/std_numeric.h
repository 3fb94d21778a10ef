// Stands for <cuda/std/numeric>.
#ifndef HIPIFY_STD_NUMERIC_H
#define HIPIFY_STD_NUMERIC_H
#ifdef __cplusplus

#include <numeric>

#include "standard.h"

#endif
#endif
