// HIP's <= and >= on halves hold for NaN, and its order on pairs of bfloat16 reads the wrong lane.
// Its != on pairs holds when either lane differs, and CUDA's when both do.
// These overloads have the same parameters, and the attribute makes clang prefer them.
#ifndef HIPIFY_HALF_OPERATORS_H
#define HIPIFY_HALF_OPERATORS_H

#include "half_format.h"
#include "preferred.h"

#ifdef __HIPCC__

#define HIPIFY_HALF_RELATION(op, Type, Format, Bits)                                                   \
  HIPIFY_SCALAR bool operator op(const Type& a, const Type& b) HIPIFY_STAND_IN {                       \
    typedef hipify::scalar::Format Lane;                                                               \
    const uint32_t x = hipify::scalar::stored_bits<Bits>(a), y = hipify::scalar::stored_bits<Bits>(b); \
    return Lane::value(uint16_t(x)) op Lane::value(uint16_t(y)) &&                                     \
           (sizeof(Bits) == 2 || Lane::value(x >> 16) op Lane::value(y >> 16));                        \
  }

#ifndef __HIP_NO_HALF_OPERATORS__
HIPIFY_HALF_RELATION(<=, __half, Half, uint16_t)
HIPIFY_HALF_RELATION(>=, __half, Half, uint16_t)
HIPIFY_HALF_RELATION(<=, __half2, Half, uint32_t)
HIPIFY_HALF_RELATION(>=, __half2, Half, uint32_t)
HIPIFY_HALF_RELATION(!=, __half2, Half, uint32_t)
#endif
HIPIFY_HALF_RELATION(!=, __hip_bfloat162, Bfloat16, uint32_t)
HIPIFY_HALF_RELATION(<, __hip_bfloat162, Bfloat16, uint32_t)
HIPIFY_HALF_RELATION(<=, __hip_bfloat162, Bfloat16, uint32_t)
HIPIFY_HALF_RELATION(>, __hip_bfloat162, Bfloat16, uint32_t)
HIPIFY_HALF_RELATION(>=, __hip_bfloat162, Bfloat16, uint32_t)

#endif
#endif
