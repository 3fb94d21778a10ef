// Stands for <cuda/std/barrier>: the barrier of namespace cuda, always for the whole system.
#ifndef HIPIFY_CUDA_STD_BARRIER_H
#define HIPIFY_CUDA_STD_BARRIER_H

#include "cuda_barrier.h"

#ifdef HIPIFY_HAS_SCALAR
extern "C++" {
namespace hipify {
namespace standard {

template <class Completion = grouping::NoCompletion>
struct barrier : hipify::barrier<thread_scope_system, Completion> {
  using hipify::barrier<thread_scope_system, Completion>::barrier;
};

}  // namespace standard
}  // namespace hipify
}
#endif

#endif
