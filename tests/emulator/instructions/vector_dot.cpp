// Dot products of the pieces of two words, added to a third operand.
#include "instructions/lanewise_row.h"
#include "instructions/real_math.h"

namespace emulator {
namespace {

template <int bits, class Word>
constexpr i64 piece(Word word, int index) {
  return Word(word << (32 - bits * (index + 1))) >> (32 - bits);
}

// The pieces are signed if their word is.
template <int bits, class A, class B, class Sum>
constexpr auto dot = [](A a, B b, Sum c) {
  i64 sum = c;
  for (int index = 0; index < 32 / bits; ++index) sum += piece<bits>(a, index) * piece<bits>(b, index);
  return Clampable<Sum>{sum};
};

constexpr auto dot_of_halves = [](u32 a, u32 b, f32 c) -> f32 {
  return f64(low_half(a)) * low_half(b) + f64(high_half(a)) * high_half(b) + c;
};

constexpr auto dot_of_bfloats = [](u32 a, u32 b, f32 c) -> f32 {
  return f64(low_bfloat(a)) * low_bfloat(b) + f64(high_bfloat(a)) * high_bfloat(b) + c;
};

// What an inline real or op_sel means here differs from one GPU to the next, so neither is taken.
struct DotRow : LanewiseRow {
  const Operation* decode(Statement& statement) const {
    if (statement.take_bits("op_sel", 0)) statement.refuse("op_sel");
    Statement ahead = statement;
    ahead.take_operand();
    for (int k = 0; k < 2; ++k)
      if (ahead.take_operand().kind == Operand::Kind::real) statement.refuse("an inline real");
    return LanewiseRow::decode(statement);
  }
};

constexpr DotRow ROWS[] = {
    {row("v_dot2_i32_i16", dot<16, i32, i32, i32>)},
    {row("v_dot2_u32_u16", dot<16, u32, u32, u32>)},
    {row("v_dot4_i32_i8", dot<8, i32, i32, i32>)},
    {row("v_dot4_u32_u8", dot<8, u32, u32, u32>)},
    {row("v_dot8_i32_i4", dot<4, i32, i32, i32>)},
    {row("v_dot8_u32_u4", dot<4, u32, u32, u32>)},
    {row("v_dot2c_i32_i16", dot<16, i32, i32, i32>, Form::accumulates)},
    {row("v_dot4c_i32_i8", dot<8, i32, i32, i32>, Form::accumulates)},
    {row("v_dot8c_i32_i4", dot<4, i32, i32, i32>, Form::accumulates)},
    {row("v_dot2_f32_f16", dot_of_halves)},
    {row("v_dot2c_f32_f16 v_dot2acc_f32_f16 v_dual_dot2acc_f32_f16", dot_of_halves, Form::accumulates)},
    {row("v_dot2_f32_bf16", dot_of_bfloats)},
};
const Table table(ROWS);

// On RDNA, neg_lo says which sources are signed.
template <int bits>
const Operation* dot_of_either_sign(Statement& statement) {
  static constexpr DotRow by_signs[] = {
      {row("", dot<bits, u32, u32, i32>)},
      {row("", dot<bits, i32, u32, i32>)},
      {row("", dot<bits, u32, i32, i32>)},
      {row("", dot<bits, i32, i32, i32>)},
  };
  return by_signs[statement.take_bits("neg_lo", 0) & 3].decode(statement);
}

constexpr SpecialRow SPECIAL_ROWS[] = {
    {"v_dot4_i32_iu8", dot_of_either_sign<8>},
    {"v_dot8_i32_iu4", dot_of_either_sign<4>},
};
const Table special_table(SPECIAL_ROWS);

}  // namespace
}  // namespace emulator
