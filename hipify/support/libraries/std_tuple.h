// Stands for <cuda/std/tuple>.
#ifndef HIPIFY_STD_TUPLE_H
#define HIPIFY_STD_TUPLE_H
#ifdef __cplusplus

#include <tuple>

#include "standard.h"

#endif
#endif
