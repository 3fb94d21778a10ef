// cuda::thread_scope, which atomics, barriers and pipelines share.
#ifndef HIPIFY_THREAD_SCOPE_H
#define HIPIFY_THREAD_SCOPE_H

#include "atomic_order.h"

#ifdef HIPIFY_HAS_SCALAR
#ifdef HIPIFY_LIBHIPCXX
#include <cuda/atomic>
#endif

namespace hipify {

#ifdef HIPIFY_LIBHIPCXX
using ::cuda::thread_scope;
using ::cuda::thread_scope_block;
using ::cuda::thread_scope_device;
using ::cuda::thread_scope_system;
using ::cuda::thread_scope_thread;
#else
enum thread_scope { thread_scope_system, thread_scope_device, thread_scope_block, thread_scope_thread };
#endif

namespace scalar {

HIPIFY_SCALAR constexpr Scope scope_of(thread_scope scope) {
  return scope == thread_scope_system ? Scope::system : scope == thread_scope_device ? Scope::device : Scope::block;
}

}  // namespace scalar
}  // namespace hipify
#endif
#endif
