// Stands for <cuda/std/cstddef>.
#ifndef HIPIFY_STD_CSTDDEF_H
#define HIPIFY_STD_CSTDDEF_H
#ifdef __cplusplus

#include <cstddef>

#include "standard.h"

#endif
#endif
