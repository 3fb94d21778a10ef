// One kernel for each warp call, in CUDA. record.cu runs them: as they are on an NVIDIA GPU, and
// translated in the emulator.
// The includer supplies `Counter`, an atomic reference to an unsigned.
#pragma once
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include "scenarios.h"

namespace cg = cooperative_groups;

struct Odd { unsigned short part[3]; };
struct Wide { Word a, b, c; };

template <class T>
__device__ T as(Word bits) {
  T value;
  memcpy(&value, &bits, sizeof(T));
  return value;
}

template <class T>
__device__ Word bits_of(T value) {
  Word bits = 0;
  memcpy(&bits, &value, sizeof(T));
  return bits;
}

__device__ Word bits_of(Wide value) { return value.a + 3 * value.b + 5 * value.c; }
__device__ Word bits_of(dim3 value) { return value.x << 20 | value.y << 10 | value.z; }
__device__ unsigned thread() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }
__device__ Word pair(Word high, unsigned low) { return high << 32 | low; }

// Neither commutative nor associative, so its result tells the exact order of a reduction.
struct Ordered {
  __device__ unsigned operator()(unsigned a, unsigned b) const { return (a * 31 + b * 7 + 1) % 4093; }
};

template <class T>
__device__ Word match_all(unsigned mask, T value) {
  int same;
  const unsigned lanes = __match_all_sync(mask, value, &same);
  return pair(same, lanes);
}

template <class Group>
__device__ Word group_match_all(const Group& group, unsigned value) {
  int same;
  const unsigned ranks = group.match_all(value, same);
  return pair(same, ranks);
}

template <class Group>
__device__ Word shape(const Group& group) {
  return pair(group.meta_group_size() << 8 | group.meta_group_rank(), group.size() << 12 | group.thread_rank());
}

__device__ Word erased_shape(cg::thread_group group) {
  group.sync();
  return pair(group.size(), group.thread_rank());
}

// Twice through shared memory, which goes wrong unless `sync` holds the group together.
template <class Group>
__device__ unsigned passed_round(const Group& group, unsigned value) {
  __shared__ unsigned slots[MOST_THREADS];
  for (int round = 0; round < 2; ++round) {
    slots[thread()] = value;
    group.sync();
    value += 3 * slots[thread() ^ (group.size() - 1 - round)];
    group.sync();
  }
  return value;
}

// `action` gets the group and a counter of its own that starts at 5.
template <class Group, class Action>
__device__ Word with_counter(const Group& group, Action action) {
  __shared__ unsigned counters[MOST_THREADS];
  unsigned& counter = counters[thread() - group.thread_rank()];
  if (group.thread_rank() == 0) counter = 5;
  group.sync();
  const unsigned result = action(group, counter);
  group.sync();
  return pair(counter, result);
}

template <class Copy>
__device__ Word copied(const Input* inputs, Copy copy) {
  __shared__ Word slots[MOST_THREADS];
  slots[thread()] = 0;
  const cg::thread_block block = cg::this_thread_block();
  block.sync();
  copy(block, slots, &inputs->bits);
  cg::wait(block);
  return slots[thread()];
}

#define BLOCK cg::this_thread_block()
#define TILE(size) cg::tiled_partition<size>(BLOCK)
#define ACTIVE cg::coalesced_threads()
#define U32 unsigned(in.bits)
#define I32 int(in.bits)
#define COUNTED(group, call) \
  with_counter(group, [&](const decltype(group)& g, unsigned& n) { return call; })
#define COPIED(...) \
  copied(inputs, [](const cg::thread_block& g, Word* to, const Word* from) { cg::memcpy_async(g, __VA_ARGS__); })

#define SHUFFLES(X, width)                                                                 \
  X(shfl_##width, WHOLE_WARPS, __shfl_sync(in.mask, thread(), in.operand, width))          \
  X(shfl_up_##width, WHOLE_WARPS, __shfl_up_sync(in.mask, thread(), in.operand, width))    \
  X(shfl_down_##width, WHOLE_WARPS, __shfl_down_sync(in.mask, thread(), in.operand, width)) \
  X(shfl_xor_##width, WHOLE_WARPS, __shfl_xor_sync(in.mask, thread(), in.operand, width))

#define OF_TYPE(X, name, T)                                                         \
  X(shfl_##name, ANY_LANES, __shfl_sync(in.mask, as<T>(in.bits), in.member))        \
  X(match_any_##name, ANY_LANES, __match_any_sync(in.mask, as<T>(in.bits)))         \
  X(match_all_##name, ANY_LANES, match_all(in.mask, as<T>(in.bits)))

#define COLLECTIVES(X, name, need, group)                                                \
  X(name##_shape, need, shape(group))                                                    \
  X(name##_any, need, group.any(in.operand == 3))                                        \
  X(name##_all, need, group.all(in.operand != 3))                                        \
  X(name##_reduce_float, need, cg::reduce(group, float(in.real), cg::plus<float>()))     \
  X(name##_reduce_less, need, cg::reduce(group, I32, cg::less<int>()))                   \
  X(name##_inclusive_order, need, cg::inclusive_scan(group, U32 % 99, Ordered()))        \
  X(name##_exclusive_order, need, cg::exclusive_scan(group, U32 % 99, Ordered()))        \
  X(name##_exclusive_sum, need, cg::exclusive_scan(group, U32 % 4))

#define IN_ONE_WARP(X, name, need, group)                              \
  COLLECTIVES(X, name, need, group)                                    \
  X(name##_reduce_order, need, cg::reduce(group, U32, Ordered()))      \
  X(name##_shfl_up, need, group.shfl_up(thread(), in.operand & 7))     \
  X(name##_shfl_down, need, group.shfl_down(thread(), in.operand & 7)) \
  X(name##_ballot, need, group.ballot(in.vote))                        \
  X(name##_match_any, need, group.match_any(U32))                      \
  X(name##_match_all, need, group_match_all(group, U32))               \
  X(name##_erased, need, erased_shape(group))

#define SMALL_TILE(X, size)                                                                   \
  IN_ONE_WARP(X, tile##size, WHOLE_WARPS, TILE(size))                                         \
  X(tile##size##_shfl, WHOLE_WARPS, TILE(size).shfl(thread(), in.operand))                    \
  X(tile##size##_shfl_xor, WHOLE_WARPS, TILE(size).shfl_xor(thread(), in.operand))            \
  X(tile##size##_binary, WHOLE_WARPS, shape(cg::binary_partition(TILE(size), in.vote)))       \
  X(tile##size##_labeled, WHOLE_WARPS, shape(cg::labeled_partition(TILE(size), in.operand & 3)))

#define LARGE_TILE(X, size)                                                 \
  COLLECTIVES(X, tile##size, WHOLE_BLOCK, TILE(size))                       \
  X(tile##size##_shfl, WHOLE_BLOCK, TILE(size).shfl(in.bits, size - 27))    \
  X(tile##size##_sync, WHOLE_BLOCK, passed_round(TILE(size), thread()))

#define UPDATES(X, name, need, group)                                                                            \
  X(name##_inclusive_update, need, COUNTED(group, cg::inclusive_scan_update(g, Counter(n), U32 % 4)))            \
  X(name##_exclusive_update, need, COUNTED(group, cg::exclusive_scan_update(g, Counter(n), U32 % 4)))            \
  X(name##_less_update, need,                                                                                    \
    COUNTED(group, cg::exclusive_scan_update(g, Counter(n), U32 % 9 + 2, cg::less<unsigned>())))                 \
  X(name##_reduce_update, need,                                                                                  \
    COUNTED(group, (cg::reduce_update_async(g, Counter(n), U32, cg::bit_xor<unsigned>()), 0)))                   \
  X(name##_reduce_store, need, COUNTED(group, (cg::reduce_store_async(g, &n, U32, cg::plus<unsigned>()), 0)))

#define PROBES(X)                                                                                      \
  SHUFFLES(X, 32) SHUFFLES(X, 16) SHUFFLES(X, 4) SHUFFLES(X, 1) SHUFFLES(X, 6)                         \
  OF_TYPE(X, int, int) OF_TYPE(X, short, short) OF_TYPE(X, long, long) OF_TYPE(X, word, Word)          \
  OF_TYPE(X, float, float) OF_TYPE(X, double, double)                                                  \
  X(shfl_default_width, WHOLE_WARPS, __shfl_down_sync(0xffffffff, thread(), warpSize / 2))             \
  X(legacy_shfl, WHOLE_WARPS, __shfl(thread(), in.operand))                                            \
  X(legacy_shfl_up, WHOLE_WARPS, __shfl_up(thread(), 3))                                               \
  X(legacy_shfl_down, WHOLE_WARPS, __shfl_down(thread(), 3, 8))                                        \
  X(legacy_shfl_xor, WHOLE_WARPS, __shfl_xor(thread(), 17))                                            \
  X(legacy_ballot, ANY_LANES, __ballot(in.vote))                                                       \
  X(legacy_any, ANY_LANES, __any(in.vote))                                                             \
  X(legacy_all, ANY_LANES, __all(in.vote))                                                             \
  X(ballot, ANY_LANES, __ballot_sync(in.mask, in.vote))                                                \
  X(any, ANY_LANES, __any_sync(in.mask, in.vote))                                                      \
  X(all, ANY_LANES, __all_sync(in.mask, in.vote))                                                      \
  X(uni, ANY_LANES, __uni_sync(in.mask, in.vote))                                                      \
  X(activemask, ANY_LANES, __activemask())                                                             \
  X(reduce_add, ANY_LANES, __reduce_add_sync(in.mask, U32))                                            \
  X(reduce_min, ANY_LANES, __reduce_min_sync(in.mask, U32))                                            \
  X(reduce_max, ANY_LANES, __reduce_max_sync(in.mask, U32))                                            \
  X(reduce_add_signed, ANY_LANES, __reduce_add_sync(in.mask, I32))                                     \
  X(reduce_min_signed, ANY_LANES, __reduce_min_sync(in.mask, I32))                                     \
  X(reduce_max_signed, ANY_LANES, __reduce_max_sync(in.mask, I32))                                     \
  X(reduce_and, ANY_LANES, __reduce_and_sync(in.mask, U32 | 0xff0f))                                   \
  X(reduce_or, ANY_LANES, __reduce_or_sync(in.mask, 1u << U32 % 32))                                   \
  X(reduce_xor, ANY_LANES, __reduce_xor_sync(in.mask, U32))                                            \
  X(cub_lane_id, ANY_LANES, cub::LaneId())                                                             \
  X(cub_lanes_below, ANY_LANES, pair(cub::LaneMaskLt(), cub::LaneMaskLe()))                            \
  X(cub_lanes_above, ANY_LANES, pair(cub::LaneMaskGt(), cub::LaneMaskGe()))                            \
  X(cub_warp_mask, ANY_LANES, pair(cub::WarpMask<8>(thread() % 4), cub::WarpMask<7>(thread() % 4)))    \
  X(cub_shuffle_up, WHOLE_WARPS, cub::ShuffleUp<16>(thread(), in.operand & 7, 3, in.mask))             \
  X(cub_shuffle_down, WHOLE_WARPS, cub::ShuffleDown<32>(thread(), in.operand & 7, 20, in.mask))        \
  X(cub_shuffle_index, WHOLE_WARPS, cub::ShuffleIndex<8>(thread(), in.operand & 7, in.mask))           \
  X(cub_match_any, WHOLE_WARPS, cub::MatchAny<3>(U32))                                                 \
  SMALL_TILE(X, 32) SMALL_TILE(X, 8) LARGE_TILE(X, 64) LARGE_TILE(X, 128)                              \
  UPDATES(X, tile16, WHOLE_WARPS, TILE(16)) UPDATES(X, tile128, WHOLE_BLOCK, TILE(128))                \
  X(tile32_sync, WHOLE_WARPS, passed_round(TILE(32), thread()))                                        \
  X(tile32_odd_size, WHOLE_WARPS, TILE(32).shfl_xor(as<Odd>(in.bits), 5))                              \
  X(tile32_wide, WHOLE_WARPS, TILE(32).shfl_up(Wide{thread(), 7ull * thread(), 1}, 2))                 \
  X(tile8_greater, WHOLE_WARPS, cg::reduce(TILE(8), as<float>(in.bits), cg::greater<float>()))         \
  X(tile8_less, WHOLE_WARPS, cg::reduce(TILE(8), as<double>(in.bits), cg::less<double>()))             \
  X(tile4_bit_and, WHOLE_WARPS, cg::reduce(TILE(4), U32 % 256, cg::bit_and<unsigned>()))               \
  X(tile4_bit_or, WHOLE_WARPS, cg::reduce(TILE(4), U32 % 256, cg::bit_or<unsigned>()))                 \
  X(tile4_of_16, WHOLE_WARPS, shape(cg::tiled_partition<4>(TILE(16))))                                 \
  X(tile32_of_128, WHOLE_BLOCK, shape(cg::tiled_partition<32>(TILE(128))))                             \
  X(tile64_of_128, WHOLE_BLOCK, passed_round(cg::tiled_partition<64>(TILE(128)), thread()))            \
  X(tile8_without_parent, WHOLE_WARPS, shape(cg::thread_block_tile<8>(TILE(8))))                       \
  X(tile_of_one, ANY_LANES, shape(cg::this_thread()))                                                  \
  X(tile_at_run_time, ANY_LANES, pair(cg::tiled_partition(BLOCK, 8).size(), cg::tiled_partition(BLOCK, 8).thread_rank())) \
  X(tile_of_tile_at_run_time, WHOLE_WARPS, erased_shape(cg::tiled_partition(cg::tiled_partition(BLOCK, 16), 4))) \
  X(tile16_invoke_one, WHOLE_WARPS, cg::invoke_one_broadcast(TILE(16), [] { return thread() / 16; }))  \
  IN_ONE_WARP(X, coalesced, ANY_LANES, ACTIVE)                                                         \
  X(coalesced_shfl, ANY_LANES, ACTIVE.shfl(thread(), in.rank))                                         \
  X(coalesced_tiles, ANY_LANES, shape(cg::tiled_partition(ACTIVE, 4)))                                 \
  X(coalesced_binary, ANY_LANES, shape(cg::binary_partition(ACTIVE, in.vote)))                         \
  X(coalesced_labeled, ANY_LANES, shape(cg::labeled_partition(ACTIVE, in.bits)))                       \
  X(coalesced_labeled_bool, ANY_LANES, shape(cg::labeled_partition(ACTIVE, in.vote != 0)))             \
  X(coalesced_labeled_sum, ANY_LANES, cg::reduce(cg::labeled_partition(ACTIVE, U32 % 3), thread(), Ordered())) \
  X(block_erased, WHOLE_BLOCK, erased_shape(BLOCK))                                                    \
  X(block_index, ANY_LANES, pair(bits_of(BLOCK.dim_threads()), bits_of(BLOCK.thread_index())))         \
  X(grid_shape, ANY_LANES, pair(bits_of(cg::this_grid().group_dim()), cg::this_grid().thread_rank()))  \
  X(copy_bytes, WHOLE_BLOCK, COPIED((char*)to + 1, (const char*)from, 7))                              \
  X(copy_words, WHOLE_BLOCK, COPIED(to, from, 3 * sizeof(Word)))                                       \
  X(copy_elements, WHOLE_BLOCK, COPIED((int*)to, 200, (const int*)from, 151))

#define KERNEL(name, need, ...)                                   \
  __global__ void probe_##name(const Input* inputs, Word* results) { \
    const Input in = inputs[thread()];                            \
    if (in.mask) results[thread()] = bits_of(__VA_ARGS__);        \
  }
PROBES(KERNEL)

#define ROW(name, need, ...) {#name, need, probe_##name},
const Probe ALL_PROBES[] = {PROBES(ROW)};
