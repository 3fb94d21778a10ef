// What the reductions and scans of cooperative groups share. Values are combined in CUDA's order,
// so floating-point results are the same to the bit.
#ifndef HIPIFY_GROUPS_ALGORITHMS_H
#define HIPIFY_GROUPS_ALGORITHMS_H

#include "groups.h"

#ifdef __HIPCC__
extern "C++" {
namespace hipify {
namespace groups {

#define HIPIFY_OPERATOR(name, combined)                                        \
  template <class T>                                                           \
  struct name {                                                                \
    HIPIFY_WARP_INLINE T operator()(T a, T b) const { return combined; }       \
  };
HIPIFY_OPERATOR(plus, a + b)
HIPIFY_OPERATOR(less, b < a ? b : a)
HIPIFY_OPERATOR(greater, a < b ? b : a)
HIPIFY_OPERATOR(bit_and, a & b)
HIPIFY_OPERATOR(bit_or, a | b)
HIPIFY_OPERATOR(bit_xor, a ^ b)
#undef HIPIFY_OPERATOR

}  // namespace groups

namespace grouping {

// For a group inside one warp.
template <class Group, class T, class Combine>
HIPIFY_WARP_INLINE T running_total(const Group& group, T value, Combine& combine) {
  for (unsigned step = 1; step < group.size(); step *= 2) {
    const T earlier = group.shfl_up(value, step);
    if (step <= group.thread_rank()) value = combine(value, earlier);
  }
  return value;
}

// Combines `value` into a cuda::atomic or cuda::atomic_ref, and returns what that held before.
template <class Atomic, class T, class Combine>
HIPIFY_WARP_INLINE T update(Atomic& target, T value, Combine& combine) {
  T before = target.load();
  while (!target.compare_exchange_weak(before, combine(before, value))) {
  }
  return before;
}
template <class Atomic, class T>
HIPIFY_WARP_INLINE T update(Atomic& target, T value, groups::plus<T>&) {
  return target.fetch_add(value);
}

}  // namespace grouping
}  // namespace hipify
}
#endif

#endif
