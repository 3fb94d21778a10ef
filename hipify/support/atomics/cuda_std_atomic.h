// The atomics of cuda::std: those of namespace cuda, always for the whole system.
#ifndef HIPIFY_CUDA_STD_ATOMIC_H
#define HIPIFY_CUDA_STD_ATOMIC_H

#include "cuda_atomic.h"

#ifdef HIPIFY_HAS_SCALAR
namespace hipify {
namespace standard {

using hipify::atomic;
using hipify::atomic_ref;
using hipify::atomic_signal_fence;
using hipify::atomic_thread_fence;
using std::memory_order;
using std::memory_order_acq_rel;
using std::memory_order_acquire;
using std::memory_order_consume;
using std::memory_order_relaxed;
using std::memory_order_release;
using std::memory_order_seq_cst;

typedef atomic<bool> atomic_bool;
typedef atomic<int> atomic_int;
typedef atomic<unsigned> atomic_uint;
typedef atomic<long> atomic_long;
typedef atomic<unsigned long> atomic_ulong;
typedef atomic<long long> atomic_llong;
typedef atomic<unsigned long long> atomic_ullong;
typedef atomic<int32_t> atomic_int32_t;
typedef atomic<uint32_t> atomic_uint32_t;
typedef atomic<int64_t> atomic_int64_t;
typedef atomic<uint64_t> atomic_uint64_t;
typedef atomic<size_t> atomic_size_t;

class atomic_flag {
  atomic<unsigned> set_;

 public:
  atomic_flag() = default;
  HIPIFY_SCALAR constexpr atomic_flag(bool set) : set_(set) {}
  HIPIFY_SCALAR bool test(HIPIFY_ORDER) const volatile { return set_.load(order); }
  HIPIFY_SCALAR bool test_and_set(HIPIFY_ORDER) volatile { return set_.exchange(1, order); }
  HIPIFY_SCALAR void clear(HIPIFY_ORDER) volatile { set_.store(0, order); }
  HIPIFY_SCALAR void wait(bool old, HIPIFY_ORDER) const volatile { set_.wait(old, order); }
  HIPIFY_SCALAR void notify_one() volatile {}
  HIPIFY_SCALAR void notify_all() volatile {}
};

}  // namespace standard
}  // namespace hipify
#endif
#endif
