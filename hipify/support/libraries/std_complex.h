// Stands for <cuda/std/complex>.
#ifndef HIPIFY_STD_COMPLEX_H
#define HIPIFY_STD_COMPLEX_H
#ifdef __cplusplus

#include <complex>

#include "standard.h"

#endif
#endif
