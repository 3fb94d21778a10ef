// nvcc's __nv_atomic_* builtins, under their own names.
#ifndef HIPIFY_NV_ATOMIC_H
#define HIPIFY_NV_ATOMIC_H

#include "atomic_order.h"

#ifdef HIPIFY_HAS_SCALAR

enum {
  __NV_ATOMIC_RELAXED = __ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME = __ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE = __ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE = __ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL = __ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST = __ATOMIC_SEQ_CST
};

enum {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};

namespace hipify {
namespace scalar {

HIPIFY_SCALAR Scope nv_scope(int scope) {
  return scope <= __NV_THREAD_SCOPE_BLOCK ? Scope::block : scope <= __NV_THREAD_SCOPE_DEVICE ? Scope::device : Scope::system;
}

}  // namespace scalar
}  // namespace hipify

#define HIPIFY_NV_ATOMIC(Result, name, operation)                                                     \
  template <class T>                                                                                  \
  HIPIFY_SCALAR Result name(T* address, hipify::scalar::Exactly<T> value, int order,                  \
                                          int scope = __NV_THREAD_SCOPE_SYSTEM) {                     \
    return Result(hipify::scalar::operation(address, value, order, hipify::scalar::nv_scope(scope))); \
  }
#define HIPIFY_NV_FETCH(name) \
  HIPIFY_NV_ATOMIC(T, __nv_atomic_fetch_##name, fetch_##name) HIPIFY_NV_ATOMIC(void, __nv_atomic_##name, fetch_##name)

HIPIFY_NV_FETCH(add)
HIPIFY_NV_FETCH(sub)
HIPIFY_NV_FETCH(min)
HIPIFY_NV_FETCH(max)
HIPIFY_NV_FETCH(and)
HIPIFY_NV_FETCH(or)
HIPIFY_NV_FETCH(xor)
HIPIFY_NV_ATOMIC(T, __nv_atomic_exchange_n, exchange)
HIPIFY_NV_ATOMIC(void, __nv_atomic_store_n, store)

template <class T>
HIPIFY_SCALAR T __nv_atomic_load_n(const T* address, int order, int scope = __NV_THREAD_SCOPE_SYSTEM) {
  return hipify::scalar::load(address, order, hipify::scalar::nv_scope(scope));
}

template <class T>
HIPIFY_SCALAR void __nv_atomic_load(const T* address, T* result, int order, int scope = __NV_THREAD_SCOPE_SYSTEM) {
  *result = __nv_atomic_load_n(address, order, scope);
}

template <class T>
HIPIFY_SCALAR void __nv_atomic_store(T* address, const T* value, int order, int scope = __NV_THREAD_SCOPE_SYSTEM) {
  __nv_atomic_store_n(address, *value, order, scope);
}

template <class T>
HIPIFY_SCALAR void __nv_atomic_exchange(T* address, const T* value, T* result, int order,
                                        int scope = __NV_THREAD_SCOPE_SYSTEM) {
  *result = __nv_atomic_exchange_n(address, *value, order, scope);
}

template <class T>
HIPIFY_SCALAR bool __nv_atomic_compare_exchange_n(T* address, T* expected, hipify::scalar::Exactly<T> desired,
                                                  bool /*weak*/, int success, int failure,
                                                  int scope = __NV_THREAD_SCOPE_SYSTEM) {
  return hipify::scalar::compare_exchange(address, *expected, desired, success, failure, hipify::scalar::nv_scope(scope));
}

template <class T>
HIPIFY_SCALAR bool __nv_atomic_compare_exchange(T* address, T* expected, const T* desired, bool weak, int success,
                                                int failure, int scope = __NV_THREAD_SCOPE_SYSTEM) {
  return __nv_atomic_compare_exchange_n(address, expected, *desired, weak, success, failure, scope);
}

HIPIFY_SCALAR void __nv_atomic_thread_fence(int order, int scope = __NV_THREAD_SCOPE_SYSTEM) {
  hipify::scalar::fence(order, hipify::scalar::nv_scope(scope));
}

#endif
#endif
