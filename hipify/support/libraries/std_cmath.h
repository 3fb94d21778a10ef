// Stands for <cuda/std/cmath>.
#ifndef HIPIFY_STD_CMATH_H
#define HIPIFY_STD_CMATH_H
#ifdef __cplusplus

#include <cmath>

#include "standard.h"

#endif
#endif
