// Instructions that move data between lanes or registers, or depend on the lane's number.
#include <utility>

#include "instructions/lane_masks.h"
#include "instructions/opcodes.h"

namespace emulator {
namespace {

// A vector register or a scalar, without modifiers.
struct AnySource {
  explicit AnySource(const Operand& operand)
      : is_vector(operand.is_vector()), reg(operand.reg), scalar(operand, type_of<u32>) {}
  u32 read(const Wave& wave, int lane) const { return is_vector ? wave.v[reg][lane] : scalar.read<u32>(wave); }

  bool is_vector;
  u16 reg;
  ScalarSource scalar;
};

const Operation* read_first_lane(Statement& statement) {
  const u16 result = statement.take_scalar_result(), source = statement.take_vector_register();
  return operation(
      [=](Wave& wave) { wave.s[result] = wave.v[source][wave.exec() ? __builtin_ctzll(wave.exec()) : 0]; });
}

const Operation* read_lane(Statement& statement) {
  const u16 result = statement.take_scalar_result(), source = statement.take_vector_register();
  const ScalarSource lane = statement.take_scalar_source(type_of<u32>);
  return operation([=](Wave& wave) { wave.s[result] = wave.v[source][lane.read<u32>(wave) & (wave.lanes - 1)]; });
}

const Operation* write_lane(Statement& statement) {
  const u16 result = statement.take_vector_register();
  const ScalarSource value = statement.take_scalar_source(type_of<u32>),
                     lane = statement.take_scalar_source(type_of<u32>);
  return operation(
      [=](Wave& wave) { wave.v[result][lane.read<u32>(wave) & (wave.lanes - 1)] = value.read<u32>(wave); });
}

// Adds the count of the bits below this lane's, in one word of a mask.
template <int first_lane>
const Operation* count_lanes_below(Statement& statement) {
  const u16 result = statement.take_vector_register();
  const AnySource mask(statement.take_operand()), addend(statement.take_operand());
  return operation([=](Wave& wave) {
    for_each_lane(wave.exec(), [&](int lane) {
      wave.v[result][lane] =
          __builtin_popcount(mask.read(wave, lane) & low_bits(lane) >> first_lane) + addend.read(wave, lane);
    });
  });
}

template <int bits>
const Operation* swap(Statement& statement) {
  const Operand a = statement.take_operand(), b = statement.take_operand();
  return operation([=](Wave& wave) {
    for_each_lane(wave.exec(), [&](int lane) {
      u32 &x = wave.v[a.reg][lane], &y = wave.v[b.reg][lane];
      const u32 difference = (x >> a.part.first ^ y >> b.part.first) & low_bits(bits);
      x ^= difference << a.part.first;
      y ^= difference << b.part.first;
    });
  });
}

// Each lane of a row of 16 reads the lane that its nibble names, in its own row or in the one beside it.
template <int other_row>
const Operation* permute_rows(Statement& statement) {
  const u16 result = statement.take_vector_register(), source = statement.take_vector_register();
  const ScalarSource low = statement.take_scalar_source(type_of<u32>),
                     high = statement.take_scalar_source(type_of<u32>);
  const u32 options = statement.take_bits("op_sel", 0);
  const bool reads_inactive = bit(options, 0), missing_is_zero = bit(options, 1);
  return operation([=](Wave& wave) {
    const u64 nibbles = join(low.read<u32>(wave), high.read<u32>(wave));
    u32 values[MOST_LANES];
    for_each_lane(wave.exec(), [&](int lane) {
      const int from = ((lane & ~15) ^ other_row) | bit_field(nibbles, 4 * (lane & 15), 4);
      values[lane] = reads_inactive || bit(wave.exec(), from) ? wave.v[source][from]
                     : missing_is_zero                        ? 0
                                                              : wave.v[result][lane];
    });
    blend(values, wave.v[result], wave.exec());
  });
}

// Through the crossbar of shared memory, where an inactive lane gives 0.
template <class SourceOf>
void gather(Wave& wave, u16 result, u16 data, SourceOf source_of) {
  const u64 exec = wave.exec();
  u32 values[MOST_LANES];
  for_each_lane(exec, [&](int lane) {
    const int from = source_of(lane) & (wave.lanes - 1);
    values[lane] = bit(exec, from) ? wave.v[data][from] : 0;
  });
  blend(values, wave.v[result], exec);
}

const Operation* permute_backward(Statement& statement) {
  const u16 result = statement.take_vector_register(), address = statement.take_vector_register(),
            data = statement.take_vector_register();
  const u32 offset = statement.take_number("offset", 0);
  return operation(
      [=](Wave& wave) { gather(wave, result, data, [&](int lane) { return (wave.v[address][lane] + offset) / 4; }); });
}

const Operation* permute_forward(Statement& statement) {
  const u16 result = statement.take_vector_register(), address = statement.take_vector_register(),
            data = statement.take_vector_register();
  const u32 offset = statement.take_number("offset", 0);
  return operation([=](Wave& wave) {
    u32 values[MOST_LANES] = {};
    for_each_lane(wave.exec(), [&](int lane) {
      values[(wave.v[address][lane] + offset) / 4 & (wave.lanes - 1)] = wave.v[data][lane];
    });
    blend(values, wave.v[result], wave.exec());
  });
}

// The pattern is a permutation of each four lanes, or masks that are ANDed, ORed and XORed into the lane's number.
const Operation* swizzle(Statement& statement) {
  const u16 result = statement.take_vector_register(), data = statement.take_vector_register();
  const u32 pattern = bit_field(statement.encoding(), 0, 16);
  statement.take_modifier("offset");
  if (pattern >= 0xc000) statement.refuse("a rotation or an FFT");
  return operation([=](Wave& wave) {
    gather(wave, result, data, [&](int lane) -> int {
      if (bit(pattern, 15)) return (lane & ~3) | bit_field(pattern, 2 * (lane & 3), 2);
      return (lane & 32) | ((((lane & pattern) | pattern >> 5) ^ pattern >> 10) & 31);
    });
  });
}

constexpr SpecialRow ROWS[] = {
    {"v_readfirstlane_b32", read_first_lane},
    {"v_readlane_b32", read_lane},
    {"v_writelane_b32", write_lane},
    {"v_mbcnt_lo_u32_b32", count_lanes_below<0>},
    {"v_mbcnt_hi_u32_b32", count_lanes_below<32>},
    {"v_swap_b16", swap<16>},
    {"v_swap_b32", swap<32>},
    {"v_permlane16_b32", permute_rows<0>},
    {"v_permlanex16_b32", permute_rows<16>},
    {"v_permlane64_b32", decode_nothing},  // as it does with 32 lanes
    {"ds_bpermute_b32", permute_backward},
    {"ds_permute_b32", permute_forward},
    {"ds_swizzle_b32", swizzle},
};
const Table table(ROWS);

}  // namespace
}  // namespace emulator
