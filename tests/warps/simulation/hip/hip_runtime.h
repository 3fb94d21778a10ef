// As much of HIP as the warp headers use, on the CPU. wavefronts.cpp defines it.
#pragma once
#include <stddef.h>

#define __host__
#define __device__
#define __global__
#define __shared__ static
#define always_inline noinline  // The scheduler tells places in a kernel apart by their call stacks.

struct dim3 {
  unsigned x, y, z;
  dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
};
extern dim3 threadIdx, blockIdx, blockDim, gridDim;

unsigned __builtin_amdgcn_mbcnt_lo(unsigned mask, unsigned addend);
unsigned __builtin_amdgcn_mbcnt_hi(unsigned mask, unsigned addend);
unsigned long long __builtin_amdgcn_ballot_w64(bool vote);
int __builtin_amdgcn_ds_bpermute(int address, int word);
void __builtin_amdgcn_wave_barrier();
void __builtin_amdgcn_s_sleep(int);
void __syncthreads();

// One thread runs at a time, so memory is always in order.
#define __builtin_amdgcn_fence(order, scope)
#define __hip_atomic_load(address, order, scope) __atomic_load_n(address, order)
#define __hip_atomic_fetch_add(address, value, order, scope) __atomic_fetch_add(address, value, order)

// The grid is one block.
inline void __ockl_grid_sync() { __syncthreads(); }
int __ockl_grid_is_valid(), __ockl_multi_grid_is_valid();
unsigned __ockl_multi_grid_size(), __ockl_multi_grid_thread_rank();
unsigned __ockl_multi_grid_num_grids(), __ockl_multi_grid_grid_rank();
void __ockl_multi_grid_sync();

// Runs one block, with `width` lanes to a wavefront.
void simulate(dim3 block, unsigned width, void (*kernel)());
