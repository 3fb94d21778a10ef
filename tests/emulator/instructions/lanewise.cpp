// Runs lanewise instructions.
#include "instructions/lanewise.h"

#include <map>

#include "instructions/lane_masks.h"
#include "instructions/real_math.h"

namespace emulator {
namespace {

struct alignas(32) Words {
  u32 low[MOST_LANES], high[MOST_LANES];
};

template <class Function>
void transform(const u32* from, u32* to, size_t groups, Function function) {
#pragma clang loop vectorize(assume_safety) vectorize_width(GROUP) interleave(disable) unroll(disable)
  for (size_t lane = 0; lane < groups * GROUP; ++lane) to[lane] = function(from[lane]);
}

void fill(u32* words, u32 value) {
  for (int lane = 0; lane < MOST_LANES; ++lane) words[lane] = value;
}

const u32* in_every_lane(u64 value) {
  static auto& constants = *new std::map<u64, Words>;
  Words& words = constants[value];
  fill(words.low, value);
  fill(words.high, value >> 32);
  return words.low;
}

u32 flush_bits(u32 word) { return as<u32>(flush(as<f32>(word))); }

[[gnu::noinline]] const u32* modify(const Source& source, const u32* words, Words& buffer, size_t groups) {
  u32* to = buffer.low;
  if (source.type.bits == 64) {  // The sign is in the high word.
    transform(words, to, groups, [](u32 word) { return word; });
    words += MOST_LANES;
    to = buffer.high;
  }
  const int above = 32 - source.part.first - source.part.bits, below = 32 - source.part.bits;
  const u32 sign = source.type.bits == 16 ? 1u << 15 : 1u << 31;
  const u32 kept = (source.sign_extend ? ~0u : ~0u >> below) & ~(source.absolute ? sign : 0),
            flipped = source.negate ? sign : 0;
  transform(words, to, groups, [=](u32 word) { return (i32(word << above) >> below & kept) ^ flipped; });
  if (source.widens) transform(to, to, groups, [](u32 word) { return as<u32>(f32(as<f16>(u16(word)))); });
  if (source.flushes) transform(to, to, groups, flush_bits);
  return buffer.low;
}

[[gnu::always_inline]] inline const u32* fetch(const Source& source, const Wave& wave, Words& buffer, size_t groups) {
  const u32* words = source.ready;
  if (source.kind == Source::Kind::vector) {
    words = wave.v[source.reg];
  } else if (source.kind == Source::Kind::scalar) {
    fill(buffer.low, wave.s[source.scalar.reg]);
    if (source.type.bits == 64) fill(buffer.high, wave.s[source.scalar.reg + 1]);
    words = buffer.low;
  } else if (source.kind == Source::Kind::mask) {
    spread_mask(source.scalar.read<u64>(wave), buffer.low, groups);
    words = buffer.low;
  }
  return source.is_modified ? modify(source, words, buffer, groups) : words;
}

const u32* fetch_across_lanes(const Lanewise& instruction, const Wave& wave, Words& buffer, size_t groups) {
  const Source& source = instruction.sources[0];
  instruction.dpp->permute(wave.v[source.reg], buffer.low, wave.exec());
  if (source.type.bits == 64) instruction.dpp->permute(wave.v[source.reg + 1], buffer.high, wave.exec());
  return source.is_modified ? modify(source, buffer.low, buffer, groups) : buffer.low;
}

template <class Real>
Real scaled(const Destination& result, Real x) {
  x *= Real(result.scale);
  return !result.clamps ? x : x > 1 ? Real(1) : x > 0 ? x : Real(0);
}

void scale_and_clamp(const Destination& result, Words& words, size_t groups) {
  for (size_t lane = 0; lane < groups * GROUP; ++lane) {
    u32 &low = words.low[lane], &high = words.high[lane];
    if (result.type.bits == 16) {
      low = as<u16>(scaled(result, as<f16>(u16(low))));
    } else if (result.type.bits == 32) {
      low = as<u32>(scaled(result, as<f32>(low)));
    } else {
      const u64 bits = as<u64>(scaled(result, as<f64>(join(low, high))));
      low = bits;
      high = bits >> 32;
    }
  }
}

[[gnu::noinline]] void modify(const Destination& result, const u32* old, Words& words, size_t groups) {
  if (result.clamps || result.scale != 1) scale_and_clamp(result, words, groups);
  if (result.flushes) transform(words.low, words.low, groups, flush_bits);
  if (result.part.is_whole()) return;
  const int first = result.part.first, above = 32 - result.part.bits;
  const u32 part = low_bits(result.part.bits) << first;
  const u32 from_new = result.rest == Destination::Rest::sign ? ~0u : part;
  const u32 from_old = result.rest == Destination::Rest::keep ? ~part : 0;
  for (size_t lane = 0; lane < groups * GROUP; ++lane)
    words.low[lane] = (i32(words.low[lane] << above) >> above << first & from_new) | (old[lane] & from_old);
}

void write_mask(Wave& wave, u16 reg, u64 mask) {
  if (wave.lanes == 64) write_at(&wave.s[reg], mask);
  else wave.s[reg] = mask;
}

void execute(const Lanewise& instruction, Wave& wave) {
  const u64 mask = instruction.dpp ? instruction.dpp->written(wave.exec()) : wave.exec();
  const size_t groups = groups_in(mask);
  Words buffers[3], computed;
  alignas(32) u32 flags[MOST_LANES];
  const u32* a = instruction.dpp ? fetch_across_lanes(instruction, wave, buffers[0], groups)
                                 : fetch(instruction.sources[0], wave, buffers[0], groups);
  const u32* b = fetch(instruction.sources[1], wave, buffers[1], groups);
  const u32* c = fetch(instruction.sources[2], wave, buffers[2], groups);

  const Destination& result = instruction.result;
  if (result.type.bits == 1) {
    instruction.compute(a, b, c, computed.low, flags, groups);
    const u64 truths = gather_mask(computed.low, groups) & mask;
    write_mask(wave, result.reg, truths);
    if (instruction.writes_exec) wave.set_exec(truths);
    return;
  }
  if (!result.is_modified && mask == low_bits(groups * GROUP)) {
    instruction.compute(a, b, c, wave.v[result.reg], flags, groups);
  } else {
    instruction.compute(a, b, c, computed.low, flags, groups);
    if (result.is_modified) modify(result, wave.v[result.reg], computed, groups);
    blend(computed.low, wave.v[result.reg], mask);
    if (result.type.bits == 64) blend(computed.high, wave.v[result.reg + 1], mask);
  }
  if (instruction.flags != SINK) write_mask(wave, instruction.flags, gather_mask(flags, groups) & mask);
}

bool is_f32(Type type) { return type.is_real && type.bits == 32; }

// An index that leaves the registers reads v0, and writes nothing.
[[gnu::noinline]] void execute_in_mode(Lanewise instruction, Wave& wave) {
  const u8 indexed = instruction.indexed_operands | wave.indexed_operands;
  const u64 index = wave.s[M0];
  for (int k = 0; k < 3; ++k) {
    Source& source = instruction.sources[k];
    if (bit(indexed, k)) source.reg = source.reg + index < FIRST_ACCUMULATOR ? source.reg + index : 0;
    if (wave.flushes_denormals && is_f32(source.type)) source.flushes = source.is_modified = true;
  }
  Destination& result = instruction.result;
  if (wave.flushes_denormals && is_f32(result.type)) result.flushes = result.is_modified = true;
  if (indexed & INDEXES_RESULT && result.type.bits > 1)
    result.reg = result.reg + index < FIRST_ACCUMULATOR ? result.reg + index : u64(SPARE);
  execute(instruction, wave);
}

void run(const Operation& self, Wave& wave) {
  const Lanewise& instruction = static_cast<const Lanewise&>(self);
  if (instruction.indexed_operands | wave.indexed_operands | wave.flushes_denormals) execute_in_mode(instruction, wave);
  else execute(instruction, wave);
}

}  // namespace

Source::Source(const Operand& operand, Type type)
    : type(type),
      part(operand.part),
      negate(operand.negate),
      absolute(operand.absolute),
      sign_extend(operand.sign_extend) {
  if (operand.is_vector()) reg = operand.reg;
  else scalar = ScalarSource(operand, type);
  kind = operand.is_vector()  ? Kind::vector
         : type.bits == 1     ? Kind::mask
         : scalar.reg != ZERO ? Kind::scalar
                              : Kind::ready;
}

const Lanewise* finished(Lanewise instruction) {
  instruction.function = run;
  for (Source& source : instruction.sources) {
    if (source.kind == Source::Kind::ready) source.ready = in_every_lane(source.scalar.constant);
    source.is_modified = source.negate || source.absolute || source.widens || !source.part.is_whole();
  }
  Destination& result = instruction.result;
  result.is_modified = result.clamps || result.scale != 1 || !result.part.is_whole();
  return new Lanewise(instruction);
}

const Operation* together(Lanewise first, Lanewise second) {
  const u16 written = first.result.reg;
  bool overwrites_a_source = false;
  for (const Source& source : second.sources)
    overwrites_a_source |= source.kind == Source::Kind::vector && source.reg == written;
  if (!overwrites_a_source)
    return operation([a = finished(first), b = finished(second)](Wave& wave) { a->run(wave), b->run(wave); });

  for (Source& source : second.sources)
    if (source.kind == Source::Kind::vector && source.reg == written) source.reg = SPARE;
  return operation([written, a = finished(first), b = finished(second)](Wave& wave) {
    std::memcpy(wave.v[SPARE], wave.v[written], sizeof wave.v[0]);
    a->run(wave), b->run(wave);
  });
}

}  // namespace emulator
