// Stands for <cuda/barrier>: a counter that threads add to, and a phase that they poll.
// The lanes of a wavefront cannot poll for each other, so all of them have to arrive before any waits.
#ifndef HIPIFY_CUDA_BARRIER_H
#define HIPIFY_CUDA_BARRIER_H

#include "group_copies.h"
#include "thread_scope.h"

#ifdef HIPIFY_HAS_SCALAR
#include <new>
#include <utility>

extern "C++" {
namespace hipify {
namespace grouping {

struct NoCompletion {
  HIPIFY_SCALAR void operator()() const {}
};

// Keeps the compiler from giving the lanes of an earlier branch their own copy of what follows.
HIPIFY_SCALAR void rejoin() {
#ifdef __HIP_DEVICE_COMPILE__
  __builtin_amdgcn_wave_barrier();
#endif
}

HIPIFY_SCALAR void pause() {
#ifdef __HIP_DEVICE_COMPILE__
  __builtin_amdgcn_s_sleep(1);
#endif
}

}  // namespace grouping

template <thread_scope Scope, class Completion = grouping::NoCompletion>
class barrier : Completion {
  // From the top: the phase's parity, 31 bits for the arrivals that end a phase, and 32 for those so far.
  static constexpr uint64_t parity = uint64_t(1) << 63, one_expected = uint64_t(1) << 32;
  uint64_t state_;

  HIPIFY_SCALAR uint64_t add(uint64_t change) {
    const uint64_t now = scalar::fetch_add(&state_, change, __ATOMIC_ACQ_REL, scalar::scope_of(Scope)) + change;
    if (uint32_t(now) == (now & ~parity) >> 32) {
      static_cast<Completion&>(*this)();
      scalar::fetch_add(&state_, parity - uint32_t(now), __ATOMIC_RELEASE, scalar::scope_of(Scope));
    }
    grouping::rejoin();
    return now;
  }

 public:
  typedef uint64_t arrival_token;

  barrier() = default;
  barrier(const barrier&) = delete;
  barrier& operator=(const barrier&) = delete;
  HIPIFY_SCALAR barrier(ptrdiff_t expected, Completion completion = Completion())
      : Completion(completion), state_(expected * one_expected) {}
  HIPIFY_SCALAR friend void init(barrier* place, ptrdiff_t expected) { new (place) barrier(expected); }
  HIPIFY_SCALAR friend void init(barrier* place, ptrdiff_t expected, Completion completion) {
    new (place) barrier(expected, completion);
  }
  HIPIFY_SCALAR static constexpr ptrdiff_t(max)() { return INT32_MAX; }

  HIPIFY_SCALAR arrival_token arrive(ptrdiff_t count = 1) { return add(count); }
  HIPIFY_SCALAR void arrive_and_drop() { add(-one_expected); }
  HIPIFY_SCALAR void arrive_and_wait() { wait(arrive()); }

  HIPIFY_SCALAR bool try_wait_parity(bool odd) const {
    return bool(scalar::load(&state_, __ATOMIC_ACQUIRE, scalar::scope_of(Scope)) & parity) != odd;
  }
  HIPIFY_SCALAR void wait_parity(bool odd) const {
    for (grouping::rejoin(); !try_wait_parity(odd);) grouping::pause();
  }
  HIPIFY_SCALAR bool try_wait(arrival_token token) const { return try_wait_parity(token & parity); }
  HIPIFY_SCALAR void wait(arrival_token token) const { wait_parity(token & parity); }
};

enum class async_contract_fulfillment { none, async };

// The last argument is a barrier or a pipeline, which has nothing to wait for.
template <class To, class From, class Size, class Sync>
HIPIFY_SCALAR async_contract_fulfillment memcpy_async(To* to, const From* from, Size size, Sync&) {
  typedef typename std::conditional<std::is_same<To, From>::value, To, void>::type T;
  grouping::copy_together<T>(0, 1, to, from, size);
  return async_contract_fulfillment::none;
}

template <class Group, class To, class From, class Size, class Sync>
HIPIFY_SCALAR async_contract_fulfillment memcpy_async(const Group& group, To* to, const From* from, Size size, Sync&) {
  typedef typename std::conditional<std::is_same<To, From>::value, To, void>::type T;
  grouping::copy_together<T>(group.thread_rank(), group.size(), to, from, size);
  return async_contract_fulfillment::none;
}

}  // namespace hipify
}
#endif

#endif
