// Stands for <cuda/std/functional>.
#ifndef HIPIFY_STD_FUNCTIONAL_H
#define HIPIFY_STD_FUNCTIONAL_H
#ifdef __cplusplus

#include <functional>

#include "standard.h"

#endif
#endif
