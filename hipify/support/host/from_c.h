// CUDA's headers can be included from C. These declarations let their counterparts be.
#ifndef HIPIFY_FROM_C_H
#define HIPIFY_FROM_C_H
#include "platform.h"
#ifndef __cplusplus

// hipRAND names this type, which only C++ is given.
typedef struct {
  unsigned short bits;
} __half;

// MIOpen leaves out the `struct`.
typedef struct miopenTensorArgument_t miopenTensorArgument_t;

// CUDA's have nothing for C either.
#define HIP_INCLUDE_HIP_HIP_BF16_H
#define HIP_INCLUDE_HIP_HIP_FP8_H

#endif
#endif
