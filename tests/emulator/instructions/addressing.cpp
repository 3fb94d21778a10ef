#include "instructions/addressing.h"

#include <algorithm>

#include "instructions/lane_masks.h"
#include "machine/memory.h"
#include "machine/stop.h"

namespace emulator {
namespace {

// Reads as zeros, and forgets what is written.
u8* nowhere() {
  alignas(16) static u8 bytes[16];
  return static_cast<u8*>(std::memset(bytes, 0, sizeof bytes));
}

u8* shared_memory_at(Wave& wave, u32 address, u32 bytes) {
  if (u64(address) + bytes <= wave.block->shared.size()) return &wave.block->shared[address];
  static bool has_noted;
  if (!has_noted)
    note("note: byte %d is outside the block's shared memory, where a GPU reads 0 and drops writes", address);
  has_noted = true;
  return nowhere();
}

u8* stack_at(Wave& wave, int lane, u32 address, u32 bytes) {
  if (u64(address) + bytes > wave.stack_bytes)
    stop(Status::memory_fault, "memory fault: byte %d is outside a thread's stack of %u", address, wave.stack_bytes);
  return &wave.stacks[size_t(lane) * wave.stack_bytes + address];
}

u8* flat_memory_at(Wave& wave, int lane, u64 address, u32 bytes) {
  if (address >> 32 == SHARED_APERTURE >> 32) return shared_memory_at(wave, address, bytes);
  if (address >> 32 == PRIVATE_APERTURE >> 32) return stack_at(wave, lane, address, bytes);
  return global_memory_at(address);
}

// gfx90a keeps its stacks in a buffer, where the scalar offset counts the bytes of a whole wavefront.
u8* buffer_at(const Addressing& addressing, Wave& wave, int lane, u32 address) {
  const u32 *resource = &wave.s[addressing.base.reg], scalar_offset = addressing.buffer_offset.read<u32>(wave);
  const u32 size = resource[2], is_stack = bit(resource[3], 23);
  if (is_stack) return stack_at(wave, lane, scalar_offset / wave.lanes + address, addressing.bytes);
  if (resource[1] >> 16) stop(Status::unsupported, "unsupported instruction: a buffer with a stride");
  if (address >= size) return nowhere();
  if (u64(address) + addressing.bytes > size)
    stop(Status::unsupported, "unsupported instruction: an access across a buffer's end");
  return global_memory_at(join(resource[0], resource[1]) + scalar_offset + address);
}

u8* locate_lane(const Addressing& addressing, Wave& wave, int lane) {
  const u32 low = addressing.has_vector ? wave.v[addressing.vector][lane] : 0;
  const u64 base = addressing.base.read<u64>(wave), whole = join(low, wave.v[addressing.vector + 1][lane]);
  switch (addressing.space) {
    case Space::global: return global_memory_at((addressing.has_base ? base + low : whole) + addressing.offset);
    case Space::flat: return flat_memory_at(wave, lane, whole + addressing.offset, addressing.bytes);
    case Space::scratch: return stack_at(wave, lane, base + low + addressing.offset, addressing.bytes);
    case Space::buffer: return buffer_at(addressing, wave, lane, low + addressing.offset);
    case Space::shared: return shared_memory_at(wave, low + addressing.offset, addressing.bytes);
  }
}

// The common case in one vectorised pass. It fails if a lane is outside the range, even one that is not active.
template <class OffsetOf>
bool locate_within(u8* start, u64 size, u32 bytes, size_t lanes, u8** places, OffsetOf offset_of) {
  decltype(offset_of(0)) highest = 0;
#pragma clang loop vectorize(assume_safety) vectorize_width(GROUP) interleave(disable) unroll(disable)
  for (size_t lane = 0; lane < lanes; ++lane) {
    const auto offset = offset_of(lane);
    places[lane] = start + offset;
    // The arena's size is a power of two, so an OR is enough there. AVX2 has no maximum of 64-bit numbers.
    highest = sizeof offset == 8 ? highest | offset : std::max(highest, offset);
  }
  return highest < size && size - highest >= bytes;
}

bool locate_all(const Addressing& addressing, Wave& wave, u8** places) {
  const u32 *low = wave.v[addressing.vector], *high = low + MOST_LANES, bytes = addressing.bytes;
  const size_t lanes = groups_in(wave.exec()) * GROUP;
  if (addressing.space == Space::shared) {
    std::vector<u8>& shared = wave.block->shared;
    const u32 offset = addressing.offset;
    return locate_within(shared.data(), shared.size(), bytes, lanes, places,
                         [=](size_t lane) { return low[lane] + offset; });
  }
  if (addressing.space != Space::global && addressing.space != Space::flat) return false;
  const u64 origin = addressing.base.read<u64>(wave) + addressing.offset - u64(arena);
  if (addressing.has_base)
    return locate_within(arena, ARENA_BYTES, bytes, lanes, places, [=](size_t lane) { return origin + low[lane]; });
  return locate_within(arena, ARENA_BYTES, bytes, lanes, places,
                       [=](size_t lane) { return origin + join(low[lane], high[lane]); });
}

}  // namespace

Addressing::Addressing(Statement& statement, Space space, u32 bytes) : space(space), bytes(bytes) {
  const Operand operand = statement.take_operand();
  has_vector = operand.is_vector();
  vector = operand.reg;
}

void Addressing::take_rest(Statement& statement) {
  if (space != Space::flat && space != Space::shared) {
    const Operand operand = statement.take_operand();
    has_base = !operand.is_off();
    base = ScalarSource(operand, type_of<u64>);
  }
  if (space == Space::buffer) {
    buffer_offset = statement.take_scalar_source(type_of<u32>);
    statement.take_modifier("offen");
  }
  offset = statement.take_number("offset", 0);
  ignore_cache_policy(statement);
}

void Addressing::locate(Wave& wave, u8** places) const {
  if (!locate_all(*this, wave, places))
    for_each_lane(wave.exec(), [&](int lane) { places[lane] = locate_lane(*this, wave, lane); });
}

void ignore_cache_policy(Statement& statement) {
  for (std::string_view policy : {"glc", "slc", "dlc", "scc", "sc0", "sc1", "nt"}) statement.take_modifier(policy);
}

}  // namespace emulator
