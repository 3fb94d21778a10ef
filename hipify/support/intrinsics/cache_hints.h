// Loads and stores with a cache hint, under CUDA's names. All are templates, so they lose to HIP's
// and to a project's own overloads.
#ifndef HIPIFY_CACHE_HINTS_H
#define HIPIFY_CACHE_HINTS_H

#include "atomic_order.h"

#ifdef __HIPCC__
namespace hipify {
namespace scalar {

// A value as the widest words that its alignment allows.
template <class T>
struct Words {
  typedef Unsigned<(alignof(T) < 8 ? alignof(T) : 8)> Word;
  typedef Word __attribute__((may_alias)) Aliasing;
  static constexpr unsigned count = sizeof(T) / sizeof(Word);
  Word word[count];
};

template <class T>
HIPIFY_SCALAR T load_streaming(const T* address) {
  Words<T> value;
  for (unsigned i = 0; i < value.count; ++i)
    value.word[i] = __builtin_nontemporal_load((const typename Words<T>::Aliasing*)address + i);
  return bit_cast<T>(value);
}

template <class T>
HIPIFY_SCALAR void store_streaming(T* address, const T& value) {
  const Words<T> words = bit_cast<Words<T> >(value);
  for (unsigned i = 0; i < words.count; ++i)
    __builtin_nontemporal_store(words.word[i], (typename Words<T>::Aliasing*)address + i);
}

// Goes past the caches that `scope` doesn't share. Each word is atomic and the whole is not.
template <class T>
HIPIFY_SCALAR T load_coherent(const T* address, int order, Scope scope) {
  Words<T> value;
  compiler_barrier();
  for (unsigned i = 0; i < value.count; ++i) value.word[i] = load((const typename Words<T>::Word*)address + i, order, scope);
  return bit_cast<T>(value);
}

template <class T>
HIPIFY_SCALAR void store_coherent(T* address, const T& value, int order, Scope scope) {
  const Words<T> words = bit_cast<Words<T> >(value);
  for (unsigned i = 0; i < words.count; ++i) store((typename Words<T>::Word*)address + i, words.word[i], order, scope);
  compiler_barrier();
}

}  // namespace scalar
}  // namespace hipify

// The trailing pack makes a project's own template the more specialised one.
#define HIPIFY_HINTED_LOAD(name, result)            \
  template <class T, class... None>                 \
  HIPIFY_SCALAR T name(const T* address, None...) { \
    return result;                                  \
  }
#define HIPIFY_HINTED_STORE(name, statement)                                       \
  template <class T, class... None>                                                \
  HIPIFY_SCALAR void name(T* address, hipify::scalar::Exactly<T> value, None...) { \
    statement;                                                                     \
  }

HIPIFY_HINTED_LOAD(__ldg, *address)
HIPIFY_HINTED_LOAD(__ldca, *address)
HIPIFY_HINTED_LOAD(__ldcs, hipify::scalar::load_streaming(address))
HIPIFY_HINTED_LOAD(__ldlu, hipify::scalar::load_streaming(address))
HIPIFY_HINTED_LOAD(__ldcg, hipify::scalar::load_coherent(address, __ATOMIC_RELAXED, hipify::scalar::Scope::device))
HIPIFY_HINTED_LOAD(__ldcv, hipify::scalar::load_coherent(address, __ATOMIC_RELAXED, hipify::scalar::Scope::system))
HIPIFY_HINTED_STORE(__stwb, *address = value)
HIPIFY_HINTED_STORE(__stcs, hipify::scalar::store_streaming(address, value))
HIPIFY_HINTED_STORE(__stcg, hipify::scalar::store_coherent(address, value, __ATOMIC_RELAXED, hipify::scalar::Scope::device))
HIPIFY_HINTED_STORE(__stwt, hipify::scalar::store_coherent(address, value, __ATOMIC_RELAXED, hipify::scalar::Scope::system))

#endif
#endif
