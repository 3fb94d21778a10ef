// Stands for <cuda/std/ratio>.
#ifndef HIPIFY_STD_RATIO_H
#define HIPIFY_STD_RATIO_H
#ifdef __cplusplus

#include <ratio>

#include "standard.h"

#endif
#endif
