// Stands for <cuda/std/cfloat>.
#ifndef HIPIFY_STD_CFLOAT_H
#define HIPIFY_STD_CFLOAT_H
#ifdef __cplusplus

#include <cfloat>

#include "standard.h"

#endif
#endif
