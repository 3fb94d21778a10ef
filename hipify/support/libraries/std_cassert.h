// Stands for <cuda/std/cassert>.
#ifndef HIPIFY_STD_CASSERT_H
#define HIPIFY_STD_CASSERT_H
#ifdef __cplusplus

#include <cassert>

#include "standard.h"

#endif
#endif
