#include "hipify_support/cuda_atomic.h"
#include "hip/hip_runtime.h"
#include <hip/hip_cooperative_groups.h>

#include "hipify_support/cuda_barrier.h"
#include "hipify_support/cuda_stages.h"

using Barrier = hipify::barrier<hipify::thread_scope_block>;

__device__ void consume(Barrier* filled) { filled[0].arrive_and_wait(); }

__global__ void by_warp(Barrier* filled) {
  if (threadIdx.x < 32)
    (void)filled->arrive();
  else
    consume(filled);
}

__global__ void leaving(Barrier* step, const int* work) {
  for (int n = 0; n < 8; ++n) {
    if (work[threadIdx.x] == n) {
      step->arrive_and_drop();
      return;
    }
    step->arrive_and_wait();
  }
}

__global__ void in_roles(hipify::pipeline_shared_state<hipify::thread_scope_block, 2>* state) {
  auto pipe = hipify::make_pipeline(cooperative_groups::this_thread_block(), state, 32);
  const int warp = threadIdx.x / 32;
  if (warp == 0) {
    pipe.producer_acquire();
    pipe.producer_commit();
  } else {
    pipe.consumer_wait();
  }
}

// None of these can hang.
__global__ void harmless(Barrier* step, int count) {
  if (threadIdx.x >= count) return;
  if (blockIdx.x == 0) step->arrive_and_wait();
  auto own = hipify::make_pipeline();
  if (threadIdx.x % 2) own.consumer_wait();
}

__global__ void counts_bytes(Barrier* step) { step->wait(cuda::device::barrier_arrive_tx(*step, 1, 64)); }
