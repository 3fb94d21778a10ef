// Stands for <cuda/std/array>.
#ifndef HIPIFY_STD_ARRAY_H
#define HIPIFY_STD_ARRAY_H
#ifdef __cplusplus

#include <array>

#include "standard.h"

#endif
#endif
