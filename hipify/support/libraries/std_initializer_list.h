// Stands for <cuda/std/initializer_list>.
#ifndef HIPIFY_STD_INITIALIZER_LIST_H
#define HIPIFY_STD_INITIALIZER_LIST_H
#ifdef __cplusplus

#include <initializer_list>

#include "standard.h"

#endif
#endif
