// Stands for <cuda/std/iterator>.
#ifndef HIPIFY_STD_ITERATOR_H
#define HIPIFY_STD_ITERATOR_H
#ifdef __cplusplus

#include <iterator>

#include "standard.h"

#endif
#endif
