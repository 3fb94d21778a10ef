// The scopes and types of CUDA's atomic functions that HIP lacks, under CUDA's names.
// All are templates, so they lose to a project's own overloads and to those of a later HIP.
#ifndef HIPIFY_ATOMICS_H
#define HIPIFY_ATOMICS_H

#include "atomic_order.h"
#include "half_format.h"

#ifdef __HIPCC__

#define HIPIFY_ATOMIC(name, operation, scope, T)                                                      \
  template <int = 0>                                                                                  \
  HIPIFY_SCALAR T name(T* address, T value) {                                                         \
    return hipify::scalar::operation(address, value, __ATOMIC_RELAXED, hipify::scalar::Scope::scope); \
  }

#define HIPIFY_ATOMIC_CAS(name, scope, T)                                                 \
  template <int = 0>                                                                      \
  HIPIFY_SCALAR T name(T* address, T expected, T desired) {                               \
    return hipify::scalar::compare_and_swap(address, expected, desired, __ATOMIC_RELAXED, \
                                            hipify::scalar::Scope::scope);                \
  }

#define HIPIFY_BITWISE_ATOMICS(suffix, scope, T)        \
  HIPIFY_ATOMIC(atomicAnd##suffix, fetch_and, scope, T) \
  HIPIFY_ATOMIC(atomicOr##suffix, fetch_or, scope, T)   \
  HIPIFY_ATOMIC(atomicXor##suffix, fetch_xor, scope, T)

#define HIPIFY_BLOCK_ATOMICS(T)                       \
  HIPIFY_ATOMIC(atomicAdd_block, fetch_add, block, T) \
  HIPIFY_ATOMIC(atomicSub_block, fetch_sub, block, T) \
  HIPIFY_ATOMIC(atomicExch_block, exchange, block, T) \
  HIPIFY_ATOMIC(atomicMin_block, fetch_min, block, T) \
  HIPIFY_ATOMIC(atomicMax_block, fetch_max, block, T) \
  HIPIFY_BITWISE_ATOMICS(_block, block, T)            \
  HIPIFY_ATOMIC_CAS(atomicCAS_block, block, T)

HIPIFY_BLOCK_ATOMICS(int)
HIPIFY_BLOCK_ATOMICS(unsigned)
HIPIFY_BLOCK_ATOMICS(long long)
HIPIFY_BLOCK_ATOMICS(unsigned long long)
HIPIFY_ATOMIC(atomicAdd_block, fetch_add, block, float)
HIPIFY_ATOMIC(atomicAdd_block, fetch_add, block, double)
HIPIFY_ATOMIC(atomicExch_block, exchange, block, float)
HIPIFY_ATOMIC(atomicInc_block, fetch_inc, block, unsigned)
HIPIFY_ATOMIC(atomicDec_block, fetch_dec, block, unsigned)
HIPIFY_ATOMIC(atomicInc_system, fetch_inc, system, unsigned)
HIPIFY_ATOMIC(atomicDec_system, fetch_dec, system, unsigned)
HIPIFY_BITWISE_ATOMICS(, device, long long)
HIPIFY_BITWISE_ATOMICS(_system, system, long long)
HIPIFY_ATOMIC_CAS(atomicCAS, device, unsigned short)
HIPIFY_ATOMIC_CAS(atomicCAS_block, block, unsigned short)
HIPIFY_ATOMIC_CAS(atomicCAS_system, system, unsigned short)

// As in CUDA, each component is atomic and the vector is not.
#define HIPIFY_VECTOR_ATOMIC_ADD(name, scope, Vector)                                                         \
  template <int = 0>                                                                                          \
  HIPIFY_SCALAR Vector name(Vector* address, Vector value) {                                                  \
    float* const parts = reinterpret_cast<float*>(&value);                                                    \
    for (unsigned i = 0; i < sizeof(Vector) / sizeof(float); ++i)                                             \
      parts[i] = hipify::scalar::fetch_add(reinterpret_cast<float*>(address) + i, parts[i], __ATOMIC_RELAXED, \
                                           hipify::scalar::Scope::scope);                                     \
    return value;                                                                                             \
  }

HIPIFY_VECTOR_ATOMIC_ADD(atomicAdd, device, float2)
HIPIFY_VECTOR_ATOMIC_ADD(atomicAdd, device, float4)
HIPIFY_VECTOR_ATOMIC_ADD(atomicAdd_block, block, float2)
HIPIFY_VECTOR_ATOMIC_ADD(atomicAdd_block, block, float4)
HIPIFY_VECTOR_ATOMIC_ADD(atomicAdd_system, system, float2)
HIPIFY_VECTOR_ATOMIC_ADD(atomicAdd_system, system, float4)

namespace hipify {
namespace scalar {

// `Bits` holds one value of the 16-bit format, or two.
template <class Format, class Bits>
HIPIFY_SCALAR Bits fetch_add_halves(Bits* address, Bits value, int order, Scope scope) {
  const float low = Format::value(uint16_t(value)), high = Format::value(uint32_t(value) >> 16);
  const auto add = [low, high](uint32_t old) {
    return Bits(pair_of(Format::nearest(Format::value(uint16_t(old)) + low),
                        Format::nearest(Format::value(old >> 16) + high)));
  };
  return update(address, add, order, scope);
}

}  // namespace scalar
}  // namespace hipify

#define HIPIFY_HALF_ATOMIC_ADD(Type, Format)                                                                 \
  HIPIFY_DEFERRED(Type, Format) T atomicAdd(Type* address, hipify::scalar::Exactly<T> value) {               \
    return hipify::scalar::bit_cast<T>(hipify::scalar::fetch_add_halves<Format>(                             \
        hipify::scalar::as_word(static_cast<T*>(address)), hipify::scalar::bits_of(value), __ATOMIC_RELAXED, \
        hipify::scalar::Scope::device));                                                                     \
  }
#define HIPIFY_HALF_ATOMICS(One, Two, Format, ...) \
  HIPIFY_HALF_ATOMIC_ADD(One, Format) HIPIFY_HALF_ATOMIC_ADD(Two, Format)

HIPIFY_EACH_HALF(HIPIFY_HALF_ATOMICS, )

#endif
#endif
