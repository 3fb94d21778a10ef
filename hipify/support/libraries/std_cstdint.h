// Stands for <cuda/std/cstdint>.
#ifndef HIPIFY_STD_CSTDINT_H
#define HIPIFY_STD_CSTDINT_H
#ifdef __cplusplus

#include <cstdint>

#include "standard.h"

#endif
#endif
