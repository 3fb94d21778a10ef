// Warp operations on AMD GPUs. Each half of a 64-lane wavefront is one warp, so masks stay 32 bits.
// All of it rests on four primitives, and on none of HIP's _sync functions, which vary by release.
#ifndef HIPIFY_WARP_H
#define HIPIFY_WARP_H

#include "warp_size.h"

#ifdef __HIPCC__
#include <hip/hip_runtime.h>

#define HIPIFY_WARP_INLINE __device__ inline __attribute__((always_inline))

// Programs broadcast a variable that only one lane has set. Passing it must not be undefined behaviour.
// In a member function clang counts `this` and marks the argument before, so there the next parameter carries it too.
#if __has_attribute(maybe_undef)
#define HIPIFY_MAYBE_UNSET __attribute__((maybe_undef))
#else
#define HIPIFY_MAYBE_UNSET
#endif

extern "C++" {
namespace hipify {

constexpr int warp_size = HIPIFY_WARP_LANES;

#ifdef HIPIFY_NATIVE_WARP
typedef unsigned long long LaneMask;

// A ballot is taken as it is. A mask of 32 bits, such as 0xffffffff, stands for both halves of a wavefront.
struct Members {
  LaneMask lanes;
  HIPIFY_WARP_INLINE Members(LaneMask mask) : lanes(mask) {}
  template <class Integer>
  HIPIFY_WARP_INLINE Members(Integer mask) : lanes(LaneMask(mask) >> 32 ? mask : unsigned(mask) * 0x100000001ull) {}
  HIPIFY_WARP_INLINE operator LaneMask() const { return lanes; }
};
#else
typedef unsigned LaneMask;
typedef unsigned Members;
#endif

namespace wavefront {

HIPIFY_WARP_INLINE unsigned lane() { return __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0)); }
HIPIFY_WARP_INLINE unsigned long long ballot(bool vote) { return __builtin_amdgcn_ballot_w64(vote); }
HIPIFY_WARP_INLINE int read(unsigned source, int word) { return __builtin_amdgcn_ds_bpermute(source << 2, word); }
HIPIFY_WARP_INLINE void barrier() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

}  // namespace wavefront

HIPIFY_WARP_INLINE unsigned lane_id() { return wavefront::lane() & (warp_size - 1); }

namespace lanes {

constexpr unsigned last = warp_size - 1;
constexpr LaneMask all = ~LaneMask(0) >> (8 * sizeof(LaneMask) - warp_size);

HIPIFY_WARP_INLINE unsigned count(LaneMask mask) { return __builtin_popcountll(mask); }
HIPIFY_WARP_INLINE unsigned lowest(LaneMask mask) { return __builtin_ctzll(mask); }
HIPIFY_WARP_INLINE unsigned rank_in_block() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

// Where this warp starts in its wavefront.
HIPIFY_WARP_INLINE unsigned base() { return wavefront::lane() & ~last; }

// The active lanes of this warp that vote yes.
HIPIFY_WARP_INLINE LaneMask voting(bool vote) { return LaneMask(wavefront::ballot(vote) >> base()); }

// A value as the 32-bit words in which it crosses lanes.
template <class T>
struct Words {
  static constexpr unsigned size = (sizeof(T) + 3) / 4;
  int word[size];
  HIPIFY_WARP_INLINE explicit Words(const T& value) : word() { __builtin_memcpy(word, &value, sizeof(T)); }
};

template <class T>
HIPIFY_WARP_INLINE T read(unsigned source, HIPIFY_MAYBE_UNSET T value) {
  Words<T> words(value);
  for (unsigned i = 0; i < words.size; ++i) words.word[i] = wavefront::read(base() + source, words.word[i]);
  __builtin_memcpy(static_cast<void*>(&value), words.word, sizeof(T));
  return value;
}

// Compares bits, as CUDA's matches do: a NaN equals itself, and 0.0 differs from -0.0.
template <class T>
HIPIFY_WARP_INLINE bool holds_the_same(unsigned source, T value) {
  const Words<T> mine(value), theirs(read(source, value));
  int difference = 0;
  for (unsigned i = 0; i < mine.size; ++i) difference |= mine.word[i] ^ theirs.word[i];
  return difference == 0;
}

// The bits of a lane's number that tell which segment of `width` lanes it is in.
HIPIFY_WARP_INLINE unsigned segment_bits(int width) { return (warp_size - width) & last; }
HIPIFY_WARP_INLINE unsigned segment_first(int width) { return lane_id() & segment_bits(width); }
HIPIFY_WARP_INLINE unsigned segment_last(int width) { return segment_first(width) | (last & ~segment_bits(width)); }

// `combine` has to be commutative and associative.
template <class T, class Combine>
HIPIFY_WARP_INLINE T fold(LaneMask mask, T value, Combine combine) {
  LaneMask rest = voting(true) & mask;
  if (rest == all) {
    for (unsigned step = warp_size / 2; step; step /= 2) value = combine(value, read(lane_id() ^ step, value));
    return value;
  }
  T total = read(rest ? lowest(rest) : lane_id(), value);
  for (rest &= rest - 1; rest; rest &= rest - 1) total = combine(total, read(lowest(rest), value));
  return total;
}

}  // namespace lanes

HIPIFY_WARP_INLINE unsigned warp_id() { return lanes::rank_in_block() / warp_size; }
HIPIFY_WARP_INLINE LaneMask lanemask_eq() { return LaneMask(1) << lane_id(); }
HIPIFY_WARP_INLINE LaneMask lanemask_lt() { return lanemask_eq() - 1; }
HIPIFY_WARP_INLINE LaneMask lanemask_le() { return lanemask_lt() | lanemask_eq(); }
HIPIFY_WARP_INLINE LaneMask lanemask_gt() { return lanes::all & ~lanemask_le(); }
HIPIFY_WARP_INLINE LaneMask lanemask_ge() { return lanes::all & ~lanemask_lt(); }
HIPIFY_WARP_INLINE LaneMask activemask() { return lanes::voting(true); }

// The lanes of a wavefront run in step, so only the order of memory accesses is left to keep.
HIPIFY_WARP_INLINE void syncwarp(Members = lanes::all) { wavefront::barrier(); }

HIPIFY_WARP_INLINE LaneMask ballot_sync(Members mask, int vote) { return lanes::voting(vote) & mask; }
HIPIFY_WARP_INLINE int any_sync(Members mask, int vote) { return ballot_sync(mask, vote) != 0; }
HIPIFY_WARP_INLINE int all_sync(Members mask, int vote) { return ballot_sync(mask, !vote) == 0; }
HIPIFY_WARP_INLINE int uni_sync(Members mask, int vote) { return all_sync(mask, vote) | all_sync(mask, !vote); }

// A shuffle's mask only says who takes part. A lane whose source is out of range reads itself.
template <class T>
HIPIFY_WARP_INLINE T shfl_sync(Members, HIPIFY_MAYBE_UNSET T value, int source, int width = warp_size) {
  return lanes::read(lanes::segment_first(width) | (source & lanes::last & ~lanes::segment_bits(width)), value);
}

template <class T>
HIPIFY_WARP_INLINE T shfl_up_sync(Members, HIPIFY_MAYBE_UNSET T value, unsigned delta, int width = warp_size) {
  const int source = int(lane_id()) - int(delta & lanes::last);
  return lanes::read(source >= int(lanes::segment_first(width)) ? source : lane_id(), value);
}

template <class T>
HIPIFY_WARP_INLINE T shfl_down_sync(Members, HIPIFY_MAYBE_UNSET T value, unsigned delta, int width = warp_size) {
  const unsigned source = lane_id() + (delta & lanes::last);
  return lanes::read(source <= lanes::segment_last(width) ? source : lane_id(), value);
}

template <class T>
HIPIFY_WARP_INLINE T shfl_xor_sync(Members, HIPIFY_MAYBE_UNSET T value, int bits, int width = warp_size) {
  const unsigned source = lane_id() ^ (bits & lanes::last);
  return lanes::read(source <= lanes::segment_last(width) ? source : lane_id(), value);
}

// One round for each distinct value. All the lanes of a mask leave the loop together.
template <class T>
HIPIFY_WARP_INLINE LaneMask match_any_sync(Members mask, T value) {
  LaneMask peers = 0;
  for (LaneMask rest = ballot_sync(mask, true); rest;) {
    const LaneMask same = ballot_sync(mask, lanes::holds_the_same(lanes::lowest(rest), value));
    if (same & lanemask_eq()) peers = same;
    rest &= (rest - 1) & ~same;
  }
  return peers;
}

template <class T>
HIPIFY_WARP_INLINE LaneMask match_all_sync(Members mask, T value, int* all_match) {
  const LaneMask present = ballot_sync(mask, true);
  *all_match = all_sync(mask, lanes::holds_the_same(lanes::lowest(present | lanemask_eq()), value));
  return *all_match ? present : 0;
}

#define HIPIFY_REDUCTION(name, T, combined)                        \
  HIPIFY_WARP_INLINE T name(Members mask, T value) {               \
    return lanes::fold(mask, value, [](T a, T b) { return T(combined); }); \
  }
HIPIFY_REDUCTION(reduce_add_sync, int, unsigned(a) + unsigned(b))
HIPIFY_REDUCTION(reduce_min_sync, int, a < b ? a : b)
HIPIFY_REDUCTION(reduce_max_sync, int, a < b ? b : a)
HIPIFY_REDUCTION(reduce_add_sync, unsigned, a + b)
HIPIFY_REDUCTION(reduce_min_sync, unsigned, a < b ? a : b)
HIPIFY_REDUCTION(reduce_max_sync, unsigned, a < b ? b : a)
HIPIFY_REDUCTION(reduce_and_sync, unsigned, a & b)
HIPIFY_REDUCTION(reduce_or_sync, unsigned, a | b)
HIPIFY_REDUCTION(reduce_xor_sync, unsigned, a ^ b)
#undef HIPIFY_REDUCTION

}  // namespace hipify
}

#endif
#endif
