// Stands for <cuda/std/type_traits>.
#ifndef HIPIFY_STD_TYPE_TRAITS_H
#define HIPIFY_STD_TYPE_TRAITS_H
#ifdef __cplusplus

#include <type_traits>

#include "standard.h"

#endif
#endif
