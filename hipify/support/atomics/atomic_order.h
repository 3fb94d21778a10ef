// Atomic operations with a memory order and a scope, on any type of 1, 2, 4 or 8 bytes.
#ifndef HIPIFY_ATOMIC_ORDER_H
#define HIPIFY_ATOMIC_ORDER_H

#include "scalar.h"

#ifdef HIPIFY_HAS_SCALAR

#ifdef __HIP_DEVICE_COMPILE__
#define HIPIFY_SCOPED(hip, gnu, scope, ...) __hip_atomic_##hip(__VA_ARGS__, int(scope))
#else
#define HIPIFY_SCOPED(hip, gnu, scope, ...) ((void)scope, __atomic_##gnu(__VA_ARGS__))
#endif

namespace hipify {
namespace scalar {

// The values are clang's __HIP_MEMORY_SCOPE_*. An order is one of its __ATOMIC_*.
enum class Scope { thread = 1, block = 3, device = 4, system = 5 };

template <class T>
HIPIFY_SCALAR Unsigned<sizeof(T)>* as_word(T* address) {
  static_assert(sizeof(T) == sizeof(Unsigned<sizeof(T)>), "hipify: AMD GPUs have atomics of 1, 2, 4 and 8 bytes only");
  return (Unsigned<sizeof(T)>*)address;
}

HIPIFY_SCALAR int order_of_failure(int order) {
  return order == __ATOMIC_ACQ_REL ? __ATOMIC_ACQUIRE : order == __ATOMIC_RELEASE ? __ATOMIC_RELAXED : order;
}

template <class T>
HIPIFY_SCALAR T load(const T* address, int order, Scope scope) {
  return bit_cast<T>(HIPIFY_SCOPED(load, load_n, scope, as_word(address), order));
}

template <class T>
HIPIFY_SCALAR void store(T* address, Exactly<T> value, int order, Scope scope) {
  HIPIFY_SCOPED(store, store_n, scope, as_word(address), bits_of(value), order);
}

template <class T>
HIPIFY_SCALAR T exchange(T* address, Exactly<T> value, int order, Scope scope) {
  return bit_cast<T>(HIPIFY_SCOPED(exchange, exchange_n, scope, as_word(address), bits_of(value), order));
}

// Compares bits, so that NaN equals itself.
template <class T>
HIPIFY_SCALAR bool compare_exchange(T* address, T& expected, Exactly<T> desired, int success, int failure, Scope scope) {
  Unsigned<sizeof(T)> seen = bits_of(expected);
#ifdef __HIP_DEVICE_COMPILE__
  const bool equal =
      __hip_atomic_compare_exchange_strong(as_word(address), &seen, bits_of(desired), success, failure, int(scope));
#else
  (void)scope;
  const bool equal = __atomic_compare_exchange_n(as_word(address), &seen, bits_of(desired), false, success, failure);
#endif
  if (!equal) expected = bit_cast<T>(seen);
  return equal;
}

template <class T>
HIPIFY_SCALAR T compare_and_swap(T* address, Exactly<T> expected, Exactly<T> desired, int order, Scope scope) {
  compare_exchange(address, expected, desired, order, order_of_failure(order), scope);
  return expected;
}

// Replaces the value with `change` of it, and returns the old one.
template <class T, class Change>
HIPIFY_SCALAR T update(T* address, Change change, int order, Scope scope) {
  T old = load(address, __ATOMIC_RELAXED, scope);
  while (!compare_exchange(address, old, change(old), order, __ATOMIC_RELAXED, scope)) {
  }
  return old;
}

// x is the old value. The host has a loop for all, since GCC has no builtins for some.
#ifdef __HIP_DEVICE_COMPILE__
#define HIPIFY_FETCH_BODY(name, result) return __hip_atomic_##name(address, value, order, int(scope))
#else
#define HIPIFY_FETCH_BODY(name, result) return update(address, [value](T x) { return T(result); }, order, scope)
#endif
#define HIPIFY_FETCH(name, result)                                             \
  template <class T>                                                           \
  HIPIFY_SCALAR T name(T* address, Exactly<T> value, int order, Scope scope) { \
    HIPIFY_FETCH_BODY(name, result);                                           \
  }

// Signed atomics wrap around.
template <class T>
using Wrapping = typename std::conditional<std::is_integral<T>::value, Unsigned<sizeof(T)>, T>::type;

HIPIFY_FETCH(fetch_add, Wrapping<T>(x) + Wrapping<T>(value))
HIPIFY_FETCH(fetch_and, x & value)
HIPIFY_FETCH(fetch_or, x | value)
HIPIFY_FETCH(fetch_xor, x ^ value)
HIPIFY_FETCH(fetch_min, lesser(x, value))
HIPIFY_FETCH(fetch_max, greater(x, value))

template <class T>
HIPIFY_SCALAR T fetch_sub(T* address, Exactly<T> value, int order, Scope scope) {
  return fetch_add(address, T(-Wrapping<T>(value)), order, scope);
}

HIPIFY_SCALAR unsigned fetch_inc(unsigned* address, unsigned limit, int order, Scope scope) {
#ifdef __HIP_DEVICE_COMPILE__
  if (order == __ATOMIC_RELAXED)
    return scope == Scope::system ? __builtin_amdgcn_atomic_inc32(address, limit, __ATOMIC_RELAXED, "")
                                  : __builtin_amdgcn_atomic_inc32(address, limit, __ATOMIC_RELAXED, "agent");
#endif
  return update(address, [limit](unsigned x) { return x >= limit ? 0 : x + 1; }, order, scope);
}

HIPIFY_SCALAR unsigned fetch_dec(unsigned* address, unsigned limit, int order, Scope scope) {
#ifdef __HIP_DEVICE_COMPILE__
  if (order == __ATOMIC_RELAXED)
    return scope == Scope::system ? __builtin_amdgcn_atomic_dec32(address, limit, __ATOMIC_RELAXED, "")
                                  : __builtin_amdgcn_atomic_dec32(address, limit, __ATOMIC_RELAXED, "agent");
#endif
  return update(address, [limit](unsigned x) { return x == 0 || x > limit ? limit : x - 1; }, order, scope);
}

// Any fence but a relaxed one is a full fence.
HIPIFY_SCALAR void fence(int order, Scope scope) {
  if (order == __ATOMIC_RELAXED) return;
#ifdef __HIP_DEVICE_COMPILE__
  if (scope == Scope::system) return __threadfence_system();
  return scope == Scope::device ? __threadfence() : __threadfence_block();
#else
  (void)scope;
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
#endif
}

}  // namespace scalar
}  // namespace hipify
#endif
#endif
