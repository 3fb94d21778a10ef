// PTX's loads, stores, atomics, fences and asynchronous copies.
#ifndef HIPIFY_PTX_MEMORY_H
#define HIPIFY_PTX_MEMORY_H

#include "cache_hints.h"
#include "execution.h"
#include "pipeline.h"
#include "ptx.h"

#ifdef __HIPCC__
namespace hipify {
namespace ptx {

constexpr Modifiers dot_shared = first_own_modifier, dot_shared_cta = dot_shared, dot_nc = dot_shared << 1;
constexpr Modifiers dot_relaxed = dot_shared << 2, dot_acquire = dot_shared << 3, dot_release = dot_shared << 4;
constexpr Modifiers dot_acq_rel = dot_acquire | dot_release, dot_sc = dot_acq_rel;
constexpr Modifiers dot_cta = dot_shared << 5, dot_sys = dot_shared << 6, dot_gpu = 0, dot_gl = 0;
// These have to see or reach what other blocks, or the host, write and read.
constexpr Modifiers dot_cg = dot_relaxed, dot_volatile = dot_relaxed | dot_sys, dot_cv = dot_volatile, dot_wt = dot_volatile;
// These change no result, or repeat what the operands say.
constexpr Modifiers dot_global = 0, dot_weak = 0, dot_ca = 0, dot_cs = 0, dot_lu = 0, dot_wb = 0, dot_v2 = 0, dot_v4 = 0;
constexpr Modifiers dot_L1 = 0, dot_L2 = 0, dot_L2_64B = 0, dot_L2_128B = 0, dot_L2_256B = 0, dot_L1_no_allocate = 0;
constexpr Modifiers dot_L1_evict_first = 0, dot_L1_evict_last = 0, dot_L1_evict_normal = 0, dot_L1_evict_unchanged = 0;
constexpr Modifiers dot_L2_evict_first = 0, dot_L2_evict_last = 0, dot_L2_evict_normal = 0, dot_L2_evict_unchanged = 0;
// With this one, the last operand is a policy for the cache.
constexpr Modifiers dot_L2_cache_hint = dot_shared << 7;

namespace memory {

using scalar::Scope;

template <class T>
HIPIFY_SCALAR T* pointer(Modifiers m, Address address) {
  return static_cast<T*>(m & dot_shared ? cvta_shared_to_generic(address.at) : cvta_global_to_generic(address.at));
}

HIPIFY_SCALAR Scope scope(Modifiers m) { return m & dot_sys ? Scope::system : m & dot_cta ? Scope::block : Scope::device; }

HIPIFY_SCALAR int order(Modifiers m) {
  if (m & dot_acquire) return m & dot_release ? __ATOMIC_ACQ_REL : __ATOMIC_ACQUIRE;
  return m & dot_release ? __ATOMIC_RELEASE : __ATOMIC_RELAXED;
}

HIPIFY_SCALAR bool coherent(Modifiers m) { return m & (dot_relaxed | dot_acq_rel) && !(m & dot_nc); }

template <class T, unsigned N>
struct __attribute__((may_alias)) alignas(N * sizeof(T)) Vector { T at[N]; };

template <class T>
struct Access {
  static HIPIFY_SCALAR void load(Modifiers m, Register& result, Address from) { load(m, targets(result), from); }
  template <unsigned N>
  static HIPIFY_SCALAR void load(Modifiers m, Targets<N> results, Address from) {
    const Vector<T, N>* const place = pointer<Vector<T, N> >(m, from);
    if (!(m & dot_nc)) scalar::compiler_barrier();
    const Vector<T, N> value = coherent(m) ? scalar::load_coherent(place, order(m), scope(m)) : *place;
    for (unsigned i = 0; i < N; ++i) *results.at[i] = to_register(value.at[i]);
  }

  static HIPIFY_SCALAR void store(Modifiers m, Address to, Source source) { store(m, to, Values<1>{{source}}); }
  template <unsigned N>
  static HIPIFY_SCALAR void store(Modifiers m, Address to, Values<N> sources) {
    Vector<T, N> value;
    for (unsigned i = 0; i < N; ++i) value.at[i] = sources.at[i].operator T();
    if (coherent(m)) return scalar::store_coherent(pointer<Vector<T, N> >(m, to), value, order(m), scope(m));
    *pointer<Vector<T, N> >(m, to) = value;
    scalar::compiler_barrier();
  }
};

}  // namespace memory

#define HIPIFY_PTX_ACCESS(type, ...)                                               \
  template <Modifiers M = 0, class D>                                              \
  HIPIFY_SCALAR void ld##type(D&& result, Address from, Register /*policy*/ = 0) { \
    __VA_ARGS__::load(M, result, from);                                            \
  }                                                                                \
  template <Modifiers M = 0, class S>                                              \
  HIPIFY_SCALAR void st##type(Address to, S source, Register /*policy*/ = 0) {     \
    __VA_ARGS__::store(M, to, as_source(source));                                  \
  }

HIPIFY_PTX_TYPES(HIPIFY_PTX_ACCESS, _, memory::Access)
HIPIFY_PTX_SIGNS(HIPIFY_PTX_ACCESS, _, memory::Access, 8)
HIPIFY_PTX_ACCESS(_b8, memory::Access<uint8_t>)

// red is atom without a result.
#define HIPIFY_PTX_ATOMIC(name, T, operation)                                                       \
  template <Modifiers M = 0, class S>                                                               \
  HIPIFY_SCALAR void atom_##name(Register& result, Address at, S source, Register /*policy*/ = 0) { \
    result = to_register(scalar::operation(memory::pointer<T>(M, at), Source(source).operator T(),  \
                                           memory::order(M), memory::scope(M)));                    \
  }                                                                                                 \
  template <Modifiers M = 0, class S>                                                               \
  HIPIFY_SCALAR void red_##name(Address at, S source, Register /*policy*/ = 0) {                    \
    Register dropped;                                                                               \
    atom_##name<M>(dropped, at, source);                                                            \
  }
#define HIPIFY_PTX_CAS(type, T)                                                                                \
  template <Modifiers M = 0>                                                                                   \
  HIPIFY_SCALAR void atom_cas_##type(Register& result, Address at, Register expected, Register desired) {      \
    result = scalar::compare_and_swap(memory::pointer<T>(M, at), expected, desired, memory::order(M),          \
                                      memory::scope(M));                                                       \
  }
#define HIPIFY_PTX_ARITHMETIC_ATOMICS(type, T)                                          \
  HIPIFY_PTX_ATOMIC(add##type, T, fetch_add) HIPIFY_PTX_ATOMIC(min##type, T, fetch_min) \
  HIPIFY_PTX_ATOMIC(max##type, T, fetch_max)
#define HIPIFY_PTX_BITWISE_ATOMICS(type, T)                                               \
  HIPIFY_PTX_ATOMIC(and_##type, T, fetch_and) HIPIFY_PTX_ATOMIC(or_##type, T, fetch_or)   \
  HIPIFY_PTX_ATOMIC(xor_##type, T, fetch_xor) HIPIFY_PTX_ATOMIC(exch_##type, T, exchange) \
  HIPIFY_PTX_CAS(type, T)

HIPIFY_PTX_ARITHMETIC_ATOMICS(_u32, uint32_t)
HIPIFY_PTX_ARITHMETIC_ATOMICS(_s32, int32_t)
HIPIFY_PTX_ARITHMETIC_ATOMICS(_u64, uint64_t)
HIPIFY_PTX_ARITHMETIC_ATOMICS(_s64, int64_t)
HIPIFY_PTX_BITWISE_ATOMICS(b32, uint32_t)
HIPIFY_PTX_BITWISE_ATOMICS(b64, uint64_t)
HIPIFY_PTX_CAS(b16, uint16_t)
HIPIFY_PTX_ATOMIC(add_f32, float, fetch_add)
HIPIFY_PTX_ATOMIC(add_f64, double, fetch_add)
HIPIFY_PTX_ATOMIC(inc_u32, unsigned, fetch_inc)
HIPIFY_PTX_ATOMIC(dec_u32, unsigned, fetch_dec)

template <Modifiers M>
HIPIFY_SCALAR void fence() { scalar::fence(__ATOMIC_SEQ_CST, memory::scope(M)); }
template <Modifiers M>
HIPIFY_SCALAR void membar() { fence<M>(); }
template <Modifiers M>
HIPIFY_SCALAR void prefetch(Address) {}

HIPIFY_SCALAR void cvta_global_u64(Register& result, Register from) { result = from; }
HIPIFY_SCALAR void cvta_to_global_u64(Register& result, Register from) { result = from; }
HIPIFY_SCALAR void cvta_shared_u64(Register& result, Register from) { result = Register(cvta_shared_to_generic(from)); }
HIPIFY_SCALAR void cvta_to_shared_u64(Register& result, Register from) { result = cvta_generic_to_shared((void*)from); }

// The copy is done on return, so there is nothing to commit or wait for. Bytes past `valid` become zero.
template <Modifiers M>
HIPIFY_SCALAR void cp_async(Address to, Address from, uint32_t bytes, uint32_t valid, Register /*policy*/) {
  scalar::compiler_barrier();
  pipeline_memcpy_async(memory::pointer<char>(dot_shared, to), memory::pointer<char>(dot_global, from), bytes,
                        bytes - scalar::lesser(bytes, valid));
  scalar::compiler_barrier();
}

template <Modifiers M>
HIPIFY_SCALAR void cp_async(Address to, Address from, uint32_t bytes, Register valid_or_policy) {
  cp_async<M>(to, from, bytes, M & dot_L2_cache_hint ? ~0u : uint32_t(valid_or_policy), 0);
}
template <Modifiers M>
HIPIFY_SCALAR void cp_async(Address to, Address from, uint32_t bytes) { cp_async<M>(to, from, bytes, ~0u, 0); }

// In the place of the valid bytes, a predicate says that none are.
HIPIFY_SCALAR uint32_t none_if(bool ignores_source) { return ignores_source ? 0 : ~0u; }

HIPIFY_SCALAR void cp_async_commit_group() {}
HIPIFY_SCALAR void cp_async_wait_group(Register) {}
HIPIFY_SCALAR void cp_async_wait_all() {}

}  // namespace ptx
}  // namespace hipify
#endif
#endif
