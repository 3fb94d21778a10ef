// Stands for <cuda/std/optional>.
#ifndef HIPIFY_STD_OPTIONAL_H
#define HIPIFY_STD_OPTIONAL_H
#ifdef __cplusplus

#if __cplusplus >= 201703L
#include <optional>
#endif

#include "standard.h"

#endif
#endif
