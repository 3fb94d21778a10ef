// The warp instructions as the PTX manual defines them, on simulated wavefronts of 32 lanes.
// It shares no code with hipify's headers, and works on arrays of all lanes' values where they use masks.
#pragma once
#include <stdlib.h>
#include <string.h>
#include <vector_types.h>

#include <algorithm>
#include <type_traits>

#undef __shared__
#define __shared__ static

extern dim3 threadIdx, blockIdx, blockDim, gridDim;
unsigned __builtin_amdgcn_mbcnt_lo(unsigned mask, unsigned addend);
unsigned long long __builtin_amdgcn_ballot_w64(bool vote);
void __builtin_amdgcn_s_sleep(int);
void __syncthreads();
void simulate(dim3 block, unsigned width, void (*kernel)());

const int warpSize = 32;
inline unsigned ptx_laneid() { return __builtin_amdgcn_mbcnt_lo(~0u, 0); }
inline unsigned ptx_lanemask_eq() { return 1u << ptx_laneid(); }
inline unsigned ptx_lanemask_lt() { return (1ull << ptx_laneid()) - 1; }
inline unsigned ptx_lanemask_le() { return (2ull << ptx_laneid()) - 1; }
inline unsigned ptx_lanemask_gt() { return ~ptx_lanemask_le(); }
inline unsigned ptx_lanemask_ge() { return ~ptx_lanemask_lt(); }
inline unsigned __activemask() { return __builtin_amdgcn_ballot_w64(true); }
inline void __syncwarp(unsigned = ~0u) { __activemask(); }

// What every lane of this warp passed, and which of the lanes in `mask` are there.
template <class T>
struct Gathered {
  T of[32];
  unsigned present;
  Gathered(unsigned mask, T value) {
    static T posted[32][32];
    T(&warp)[32] = posted[((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x) / 32];
    warp[ptx_laneid()] = value;
    present = __activemask() & mask;
    std::copy(warp, warp + 32, of);
    __syncwarp();
  }
  template <class Test>
  unsigned where(Test test) const {
    unsigned lanes = 0;
    for (int lane = 0; lane < 32; ++lane) lanes |= unsigned((present >> lane & 1) && test(of[lane])) << lane;
    return lanes;
  }
};

enum class Mode { up, down, bfly, idx };

template <class T>
T ptx_shfl(Mode mode, T a, int b, int c, unsigned mask) {
  const int lane = ptx_laneid(), bval = b & 31, clamp = c & 31, segment = c >> 8 & 31;
  const int max_lane = (lane & segment) | (clamp & ~segment), min_lane = lane & segment;
  const int j = mode == Mode::up     ? lane - bval
                : mode == Mode::down ? lane + bval
                : mode == Mode::bfly ? lane ^ bval
                                     : min_lane | (bval & ~segment);
  return Gathered<T>(mask, a).of[(mode == Mode::up ? j >= max_lane : j <= max_lane) ? j : lane];
}

#define SHUFFLE(name, mode, clamp)                                          \
  template <class T>                                                        \
  auto name(unsigned mask, T value, int b, int width = 32) {                \
    return ptx_shfl(Mode::mode, +value, b, (32 - width) << 8 | clamp, mask); \
  }
SHUFFLE(__shfl_sync, idx, 31)
SHUFFLE(__shfl_up_sync, up, 0)
SHUFFLE(__shfl_down_sync, down, 31)
SHUFFLE(__shfl_xor_sync, bfly, 31)

inline unsigned __ballot_sync(unsigned mask, int vote) {
  return Gathered<int>(mask, vote).where([](int each) { return each != 0; });
}
inline int __any_sync(unsigned mask, int vote) { return __ballot_sync(mask, vote) != 0; }
inline int __all_sync(unsigned mask, int vote) { return __ballot_sync(mask, vote) == __ballot_sync(mask, 1); }
inline int __uni_sync(unsigned mask, int vote) { return __ballot_sync(mask, !vote != !__any_sync(mask, vote)) == 0; }

template <class T>
unsigned __match_any_sync(unsigned mask, T value) {
  return Gathered<T>(mask, value).where([&](T each) { return memcmp(&each, &value, sizeof(T)) == 0; });
}
template <class T>
unsigned __match_all_sync(unsigned mask, T value, int* all) {
  const unsigned same = __match_any_sync(mask, value);
  return (*all = same == __ballot_sync(mask, 1)) ? same : 0;
}

#define REDUCTION(name, start, step)                                  \
  template <class T>                                                  \
  T name(unsigned mask, T value) {                                    \
    T total = start;                                                  \
    Gathered<T>(mask, value).where([&](T each) { return total = step, true; }); \
    return total;                                                     \
  }
REDUCTION(__reduce_add_sync, 0, unsigned(total) + unsigned(each))
REDUCTION(__reduce_min_sync, value, std::min(total, each))
REDUCTION(__reduce_max_sync, value, std::max(total, each))
REDUCTION(__reduce_and_sync, value, total & each)
REDUCTION(__reduce_or_sync, 0, total | each)
REDUCTION(__reduce_xor_sync, 0, total ^ each)

// The rest is what CUDA's headers expect of the compiler.
inline unsigned __fns(unsigned mask, int base, int offset) {
  int left = abs(offset);
  for (int bit = base; 0 <= bit && bit < 32; bit += offset > 0 ? 1 : -1) {
    if ((mask >> bit & 1) && --left == 0) return bit;
  }
  return ~0u;
}
using std::min;
inline int __popc(unsigned x) { return __builtin_popcount(x); }
inline int __ffs(int x) { return __builtin_ffs(x); }
inline int __clz(int x) { return x ? __builtin_clz(x) : 32; }
inline void __barrier_sync(int) { __syncthreads(); }
inline void __threadfence() {}
inline void __threadfence_block() {}
inline void __nanosleep(unsigned) {}
inline void __trap() { abort(); }
inline long long clock64() { return 0; }
inline bool __isShared(const void*) { return false; }
inline bool __isGlobal(const void*) { return false; }
inline unsigned atomicOr(unsigned* p, unsigned x) { return __atomic_fetch_or(p, x, __ATOMIC_SEQ_CST); }
inline unsigned atomicAnd(unsigned* p, unsigned x) { return __atomic_fetch_and(p, x, __ATOMIC_SEQ_CST); }
inline unsigned atomicAdd(unsigned* p, unsigned x) { return __atomic_fetch_add(p, x, __ATOMIC_SEQ_CST); }
inline unsigned long long reserved_shared_memory[64];
