// PTX's special registers for a thread's place, its barrier, traps and sleeps.
#ifndef HIPIFY_PTX_THREAD_H
#define HIPIFY_PTX_THREAD_H

#include "clocks.h"
#include "execution.h"
#include "ptx.h"

#ifdef __HIPCC__
namespace hipify {
namespace ptx {

#define HIPIFY_PTX_COORDINATES(name, variable)                                  \
  __device__ inline Register sreg_##name##_x() { return unsigned(variable.x); } \
  __device__ inline Register sreg_##name##_y() { return unsigned(variable.y); } \
  __device__ inline Register sreg_##name##_z() { return unsigned(variable.z); }

HIPIFY_PTX_COORDINATES(tid, threadIdx)
HIPIFY_PTX_COORDINATES(ntid, blockDim)
HIPIFY_PTX_COORDINATES(ctaid, blockIdx)
HIPIFY_PTX_COORDINATES(nctaid, gridDim)

__device__ inline Register sreg_clock() { return uint32_t(clock64()); }
__device__ inline Register sreg_clock64() { return clock64(); }

// The wall clock counts at 25 MHz up to gfx90a, and at 100 MHz since. It starts at no date.
#if defined(__GFX9__) && !defined(__gfx940__) && !defined(__gfx941__) && !defined(__gfx942__) && !defined(__gfx950__) && \
    !defined(__gfx9_4_generic__)
__device__ inline Register sreg_globaltimer() { return wall_clock64() * 40; }
#else
__device__ inline Register sreg_globaltimer() { return wall_clock64() * 10; }
#endif
__device__ inline Register sreg_globaltimer_lo() { return uint32_t(sreg_globaltimer()); }
__device__ inline Register sreg_globaltimer_hi() { return sreg_globaltimer() >> 32; }

// Only barrier 0, for the whole block, is translated.
__device__ inline void bar_sync(Register) { __syncthreads(); }
__device__ inline void barrier_sync(Register) { __syncthreads(); }
__device__ inline void barrier_sync_aligned(Register) { __syncthreads(); }

using hipify::brkpt;
using hipify::trap;
HIPIFY_SCALAR void nanosleep_u32(uint32_t nanoseconds) { nanosleep(nanoseconds); }

}  // namespace ptx
}  // namespace hipify
#endif
#endif
