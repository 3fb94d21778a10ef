// cuda::atomic and cuda::atomic_ref, for host and device code.
#ifndef HIPIFY_CUDA_ATOMIC_H
#define HIPIFY_CUDA_ATOMIC_H

#include "thread_scope.h"

#ifdef HIPIFY_HAS_SCALAR
#include <stddef.h>

#include <atomic>

namespace hipify {

using std::memory_order;
using std::memory_order_acq_rel;
using std::memory_order_acquire;
using std::memory_order_consume;
using std::memory_order_relaxed;
using std::memory_order_release;
using std::memory_order_seq_cst;

namespace scalar {

template <class T>
struct Addend {
  typedef T type;
  static HIPIFY_SCALAR T add(T* address, T step, int order, Scope scope) {
    return fetch_add(address, step, order, scope);
  }
  static HIPIFY_SCALAR T negated(T step) { return T(-Wrapping<T>(step)); }
};

template <class T>
struct Addend<T*> {
  typedef ptrdiff_t type;
  static HIPIFY_SCALAR T* add(T** address, ptrdiff_t step, int order, Scope scope) {
    return (T*)fetch_add((uintptr_t*)address, step * sizeof(T), order, scope);
  }
  static HIPIFY_SCALAR ptrdiff_t negated(ptrdiff_t step) { return -step; }
};

#define HIPIFY_ORDER memory_order order = memory_order_seq_cst
#define HIPIFY_FETCH_MEMBER(name) \
  HIPIFY_SCALAR T name(T value, HIPIFY_ORDER) const volatile { return scalar::name(address(), value, int(order), scope); }
#define HIPIFY_COMPARE_EXCHANGE(name)                                                                          \
  HIPIFY_SCALAR bool name(T& expected, T desired, memory_order success, memory_order failure) const volatile { \
    return compare_exchange(address(), expected, desired, int(success), int(failure), scope);                  \
  }                                                                                                            \
  HIPIFY_SCALAR bool name(T& expected, T desired, HIPIFY_ORDER) const volatile {                               \
    return name(expected, desired, order, memory_order(order_of_failure(int(order))));                         \
  }

// `Self` says where the value is. The operations are const, as those of atomic_ref have to be.
template <class Self, class T, thread_scope ThreadScope>
class AtomicOperations {
  typedef typename Addend<T>::type Step;
  static constexpr Scope scope = scope_of(ThreadScope);
  HIPIFY_SCALAR T* address() const volatile {
    // Only the value is shared. A volatile read of a reference's pointer would force it into memory.
    return const_cast<T*>(const_cast<const Self*>(static_cast<const volatile Self*>(this))->target());
  }

 public:
  typedef T value_type;
  static constexpr bool is_always_lock_free = true;
  HIPIFY_SCALAR bool is_lock_free() const volatile { return true; }

  HIPIFY_SCALAR T load(HIPIFY_ORDER) const volatile { return scalar::load(address(), int(order), scope); }
  HIPIFY_SCALAR void store(T value, HIPIFY_ORDER) const volatile { scalar::store(address(), value, int(order), scope); }
  HIPIFY_SCALAR operator T() const volatile { return load(); }
  HIPIFY_COMPARE_EXCHANGE(compare_exchange_strong)
  HIPIFY_COMPARE_EXCHANGE(compare_exchange_weak)
  HIPIFY_FETCH_MEMBER(exchange)
  HIPIFY_FETCH_MEMBER(fetch_and)
  HIPIFY_FETCH_MEMBER(fetch_or)
  HIPIFY_FETCH_MEMBER(fetch_xor)
  HIPIFY_FETCH_MEMBER(fetch_min)
  HIPIFY_FETCH_MEMBER(fetch_max)

  HIPIFY_SCALAR T fetch_add(Step step, HIPIFY_ORDER) const volatile {
    return Addend<T>::add(address(), step, int(order), scope);
  }
  HIPIFY_SCALAR T fetch_sub(Step step, HIPIFY_ORDER) const volatile { return fetch_add(Addend<T>::negated(step), order); }
  HIPIFY_SCALAR T operator+=(Step step) const volatile { return T(Wrapping<T>(fetch_add(step)) + step); }
  HIPIFY_SCALAR T operator-=(Step step) const volatile { return *this += Addend<T>::negated(step); }
  HIPIFY_SCALAR T operator++() const volatile { return *this += 1; }
  HIPIFY_SCALAR T operator--() const volatile { return *this -= 1; }
  HIPIFY_SCALAR T operator++(int) const volatile { return fetch_add(1); }
  HIPIFY_SCALAR T operator--(int) const volatile { return fetch_sub(1); }
  HIPIFY_SCALAR T operator&=(T value) const volatile { return fetch_and(value) & value; }
  HIPIFY_SCALAR T operator|=(T value) const volatile { return fetch_or(value) | value; }
  HIPIFY_SCALAR T operator^=(T value) const volatile { return fetch_xor(value) ^ value; }

  // Waiting polls, so there is nobody to wake.
  HIPIFY_SCALAR void wait(T old, HIPIFY_ORDER) const volatile {
    while (bits_of(load(order)) == bits_of(old)) {
    }
  }
  HIPIFY_SCALAR void notify_one() const volatile {}
  HIPIFY_SCALAR void notify_all() const volatile {}
};

}  // namespace scalar

template <class T, thread_scope Scope = thread_scope_system>
class atomic : public scalar::AtomicOperations<atomic<T, Scope>, T, Scope> {
  friend class scalar::AtomicOperations<atomic, T, Scope>;
  alignas(sizeof(T)) mutable T value_;
  HIPIFY_SCALAR T* target() const { return &value_; }

 public:
  atomic() = default;
  HIPIFY_SCALAR constexpr atomic(T value) : value_(value) {}
  atomic(const atomic&) = delete;
  atomic& operator=(const atomic&) = delete;
  HIPIFY_SCALAR T operator=(T value) { return this->store(value), value; }
  HIPIFY_SCALAR T operator=(T value) volatile { return this->store(value), value; }
};

template <class T, thread_scope Scope = thread_scope_system>
class atomic_ref : public scalar::AtomicOperations<atomic_ref<T, Scope>, typename std::remove_cv<T>::type, Scope> {
  typedef typename std::remove_cv<T>::type Value;
  friend class scalar::AtomicOperations<atomic_ref, Value, Scope>;
  T* target_;
  HIPIFY_SCALAR T* target() const { return target_; }

 public:
  static constexpr size_t required_alignment = sizeof(T);
  HIPIFY_SCALAR explicit atomic_ref(T& value) : target_(&value) {}
  atomic_ref(const atomic_ref&) = default;
  atomic_ref& operator=(const atomic_ref&) = delete;
  HIPIFY_SCALAR Value operator=(Value value) const { return this->store(value), value; }
};

HIPIFY_SCALAR void atomic_thread_fence(memory_order order, thread_scope scope = thread_scope_system) {
  scalar::fence(int(order), scalar::scope_of(scope));
}

HIPIFY_SCALAR void atomic_signal_fence(memory_order) { scalar::compiler_barrier(); }

}  // namespace hipify
#endif
#endif
