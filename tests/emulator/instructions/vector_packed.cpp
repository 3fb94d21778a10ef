// Packed instructions, which do the same to both halves of their operands, and those that mix halves and floats.
#include "instructions/lanewise_row.h"
#include "instructions/real_math.h"

namespace emulator {
namespace {

// The halves of a pair of floats are two registers. Those of a constant are its two words.
Source half_of(const Operand& operand, Type type, bool is_high) {
  Source source(operand, type);
  if (!is_high) return source;
  if (type.bits == 16) source.part = HIGH_HALF;
  else if (source.kind == Source::Kind::vector) ++source.reg;
  else if (source.kind == Source::Kind::scalar) ++source.scalar.reg;
  else source.scalar.constant >>= 32;
  return source;
}

// The row's function is for one half.
struct PackedRow : LanewiseRow {
  const Operation* decode(Statement& statement) const {
    const Lanewise blank = start(statement);
    Lanewise halves[2] = {blank, blank};
    const u32 takes_high[2] = {statement.take_bits("op_sel", 0), statement.take_bits("op_sel_hi", 7)};
    const u32 negates[2] = {statement.take_bits("neg_lo", 0), statement.take_bits("neg_hi", 0)};
    if (!result.is_real && (negates[0] || negates[1])) statement.refuse("a negated integer");
    const u16 reg = statement.take_vector_register();
    for (int k = 0; k < source_count(); ++k) {
      const Operand operand = statement.take_operand();
      for (int half = 0; half < 2; ++half) {
        halves[half].sources[k] = half_of(operand, sources[k], bit(takes_high[half], k));
        halves[half].sources[k].negate = bit(negates[half], k);
      }
    }
    for (int half = 0; half < 2; ++half) {
      Destination& destination = halves[half].result;
      destination.reg = result.bits == 16 ? reg : reg + half;
      if (result.bits == 16) destination.part = half ? HIGH_HALF : LOW_HALF;
      destination.rest = Destination::Rest::keep;
    }
    return together(halves[0], halves[1]);
  }
};

constexpr PackedRow PACKED_ROWS[] = {
    {row("v_pk_add_f32", [](f32 a, f32 b) { return a + b; })},
    {row("v_pk_mul_f32", [](f32 a, f32 b) { return a * b; })},
    {row("v_pk_fma_f32", [](f32 a, f32 b, f32 c) { return fused(a, b, c); })},
    {row("v_pk_add_f16", [](f16 a, f16 b) -> f16 { return a + b; })},
    {row("v_pk_mul_f16", [](f16 a, f16 b) -> f16 { return a * b; })},
    {row("v_pk_fma_f16", [](f16 a, f16 b, f16 c) { return fused(a, b, c); })},
    {row("v_pk_min_f16", [](f16 a, f16 b) { return minimum(a, b); })},
    {row("v_pk_max_f16", [](f16 a, f16 b) { return maximum(a, b); })},
    {row("v_pk_add_u16", [](u16 a, u16 b) { return Clampable<u16>{a + b}; })},
    {row("v_pk_add_i16", [](i16 a, i16 b) { return Clampable<i16>{a + b}; })},
    {row("v_pk_sub_u16", [](u16 a, u16 b) { return Clampable<u16>{a - b}; })},
    {row("v_pk_sub_i16", [](i16 a, i16 b) { return Clampable<i16>{a - b}; })},
    {row("v_pk_mul_lo_u16", [](u16 a, u16 b) { return u16(u32(a) * b); })},
    {row("v_pk_mad_u16", [](u16 a, u16 b, u16 c) { return Clampable<u16>{i64(a) * b + c}; })},
    {row("v_pk_mad_i16", [](i16 a, i16 b, i16 c) { return Clampable<i16>{a * b + c}; })},
    {row("v_pk_min_u16", [](u16 a, u16 b) { return std::min(a, b); })},
    {row("v_pk_min_i16", [](i16 a, i16 b) { return std::min(a, b); })},
    {row("v_pk_max_u16", [](u16 a, u16 b) { return std::max(a, b); })},
    {row("v_pk_max_i16", [](i16 a, i16 b) { return std::max(a, b); })},
    {row("v_pk_lshlrev_b16", [](u16 a, u16 b) { return u16(b << (a & 15)); })},
    {row("v_pk_lshrrev_b16", [](u16 a, u16 b) { return u16(b >> (a & 15)); })},
    {row("v_pk_ashrrev_i16", [](u16 a, i16 b) { return i16(b >> (a & 15)); })},
};
const Table packed_table(PACKED_ROWS);

// Each half of the result comes from one source, and op_sel says from which half of it.
const Operation* move_pair(Statement& statement) {
  constexpr LanewiseRow move = row("", [](u32 a) { return a; });
  Lanewise halves[2] = {move.start(statement), move.start(statement)};
  const u32 takes_high = statement.take_bits("op_sel", 0);
  statement.take_modifier("op_sel_hi");
  const u16 reg = statement.take_vector_register();
  for (int half = 0; half < 2; ++half) {
    halves[half].result.reg = reg + half;
    halves[half].sources[0] = half_of(statement.take_operand(), type_of<u32>, bit(takes_high, half));
  }
  return together(halves[0], halves[1]);
}

constexpr SpecialRow SPECIAL_ROWS[] = {{"v_pk_mov_b32", move_pair}};
const Table special_table(SPECIAL_ROWS);

// op_sel_hi says which sources are halves, and op_sel which half they are.
struct MixedRow : LanewiseRow {
  Part part;

  const Operation* decode(Statement& statement) const {
    Lanewise instruction = start(statement);
    const u32 is_high = statement.take_bits("op_sel", 0), is_half = statement.take_bits("op_sel_hi", 0);
    instruction.result.reg = statement.take_vector_register();
    instruction.result.part = part;
    instruction.result.rest = Destination::Rest::keep;
    for (int k = 0; k < 3; ++k) {
      const Operand operand = statement.take_operand();
      instruction.sources[k] =
          bit(is_half, k) ? half_of(operand, type_of<f16>, bit(is_high, k)) : Source(operand, type_of<f32>);
      instruction.sources[k].widens = bit(is_half, k);
    }
    instruction.dpp = take_dpp(statement);
    return finished(instruction);
  }
};

constexpr auto fma_to_half = [](f32 a, f32 b, f32 c) { return f16(fused(a, b, c)); };

constexpr MixedRow MIXED_ROWS[] = {
    {row("v_fma_mix_f32", [](f32 a, f32 b, f32 c) { return fused(a, b, c); }), Part()},
    {row("v_fma_mixlo_f16", fma_to_half), LOW_HALF},
    {row("v_fma_mixhi_f16", fma_to_half), HIGH_HALF},
};
const Table mixed_table(MIXED_ROWS);

}  // namespace
}  // namespace emulator
