// The cycle counter of gfx11 has 20 bits, so a longer wait never ends. Its wall clock has 64, and counts at 100 MHz.
#ifndef HIPIFY_CLOCKS_H
#define HIPIFY_CLOCKS_H
#if defined(__HIPCC__) && defined(__GFX11__)

#include <hip/hip_runtime.h>

#include "preferred.h"

extern "C++" {
// In cycles of 2.5 GHz, which is about the speed of those GPUs.
__device__ inline long long clock64() HIPIFY_STAND_IN { return wall_clock64() * 25; }
__device__ inline long long clock() HIPIFY_STAND_IN { return clock64(); }
}

#endif
#endif
