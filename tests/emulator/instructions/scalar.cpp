// Scalar arithmetic. A function's parameters are the sources, with SCC as a last `bool`.
// A `bool` result goes to SCC alone.
#include <utility>

#include "instructions/bit_math.h"
#include "instructions/opcodes.h"
#include "instructions/results.h"

namespace emulator {
namespace {

struct Scalar : Operation {
  u16 result;
  ScalarSource sources[3];
};

enum Form { plain, reads_result };

struct Row {
  const char* names;
  void (*run)(const Operation&, Wave&);
  bool has_result;
  Type sources[3];
  Form form;

  const Operation* decode(Statement& statement) const {
    auto* scalar = new Scalar{{run}};
    if (has_result) scalar->result = statement.take_scalar_result();
    if (form == reads_result) scalar->sources[0].reg = scalar->result;
    for (int k = form == reads_result; k < 3 && sources[k].bits > 1; ++k)
      scalar->sources[k] = statement.take_scalar_source(sources[k]);
    return scalar;
  }
};

template <class Function, class Result, class... Sources, size_t... K>
void run(const Scalar& scalar, Wave& wave, std::index_sequence<K...>) {
  const Result result =
      Function()(std::is_same_v<Sources, bool> ? Sources(wave.scc) : scalar.sources[K].template read<Sources>(wave)...);
  if constexpr (std::is_same_v<Result, bool>) {
    wave.scc = result;
  } else if constexpr (is_flagged<Result>) {
    write_at(&wave.s[scalar.result], result.value);
    wave.scc = result.flag;
  } else {
    static_assert(sizeof result >= 4);
    write_at(&wave.s[scalar.result], result);
  }
}

template <class Function, class Result, class... Sources>
constexpr Row row_of(const char* names, Result (Function::*)(Sources...) const, Form form) {
  const auto function = [](const Operation& self, Wave& wave) {
    run<Function, Result, Sources...>(static_cast<const Scalar&>(self), wave, std::index_sequence_for<Sources...>());
  };
  return {names, function, !std::is_same_v<Result, bool>, {type_of<Sources>...}, form};
}

template <class Function>
constexpr Row row(const char* names, Function, Form form = plain) {
  return row_of(names, &Function::operator(), form);
}

template <class T>
constexpr Flagged<T> nonzero(T value) {
  return {value, value != 0};
}
constexpr Flagged<u32> carried(u64 sum) { return {u32(sum), sum >> 32 != 0}; }
constexpr Flagged<i32> overflowed(i64 sum) { return {i32(sum), sum != i32(sum)}; }
template <class T>
constexpr Flagged<T> choose(bool first, T a, T b) {
  return {first ? a : b, first};
}
template <class T>
constexpr Flagged<T> field(T a, u32 control) {
  return nonzero(extract_field(a, control, bit_field(control, 16, 7)));
}

constexpr Row ROWS[] = {
    row("s_mov_b32", [](u32 a) { return a; }),
    row("s_mov_b64", [](u64 a) { return a; }),
    row("s_movk_i32", [](i16 a) { return i32(a); }),
    row("s_cmov_b32", [](u32 old, u32 a, bool scc) { return scc ? a : old; }, reads_result),
    row("s_cmov_b64", [](u64 old, u64 a, bool scc) { return scc ? a : old; }, reads_result),
    row("s_cmovk_i32", [](i32 old, i16 a, bool scc) { return scc ? a : old; }, reads_result),
    row("s_cselect_b32", [](u32 a, u32 b, bool scc) { return scc ? a : b; }),
    row("s_cselect_b64", [](u64 a, u64 b, bool scc) { return scc ? a : b; }),

    row("s_add_u32", [](u32 a, u32 b) { return add_with_carry(a, b, false); }),
    row("s_addc_u32", [](u32 a, u32 b, bool scc) { return add_with_carry(a, b, scc); }),
    row("s_sub_u32", [](u32 a, u32 b) { return subtract_with_borrow(a, b, false); }),
    row("s_subb_u32", [](u32 a, u32 b, bool scc) { return subtract_with_borrow(a, b, scc); }),
    row("s_add_i32", [](i32 a, i32 b) { return overflowed(i64(a) + b); }),
    row("s_sub_i32", [](i32 a, i32 b) { return overflowed(i64(a) - b); }),
    row("s_addk_i32", [](i32 old, i16 a) { return overflowed(i64(old) + a); }, reads_result),
    row("s_lshl1_add_u32", [](u32 a, u32 b) { return carried((u64(a) << 1) + b); }),
    row("s_lshl2_add_u32", [](u32 a, u32 b) { return carried((u64(a) << 2) + b); }),
    row("s_lshl3_add_u32", [](u32 a, u32 b) { return carried((u64(a) << 3) + b); }),
    row("s_lshl4_add_u32", [](u32 a, u32 b) { return carried((u64(a) << 4) + b); }),
    row("s_mul_i32", [](i32 a, i32 b) { return a * b; }),
    row("s_mulk_i32", [](i32 old, i16 a) { return old * a; }, reads_result),
    row("s_mul_hi_u32", [](u32 a, u32 b) { return u32(u64(a) * b >> 32); }),
    row("s_mul_hi_i32", [](i32 a, i32 b) { return i32(i64(a) * b >> 32); }),
    row("s_min_i32", [](i32 a, i32 b) { return choose(a < b, a, b); }),
    row("s_min_u32", [](u32 a, u32 b) { return choose(a < b, a, b); }),
    row("s_max_i32", [](i32 a, i32 b) { return choose(a > b, a, b); }),
    row("s_max_u32", [](u32 a, u32 b) { return choose(a > b, a, b); }),
    row("s_abs_i32", [](i32 a) { return nonzero(a < 0 ? -a : a); }),
    row("s_absdiff_i32", [](i32 a, i32 b) { return nonzero(a - b < 0 ? b - a : a - b); }),

    row("s_not_b32", [](u32 a) { return nonzero(~a); }),
    row("s_not_b64", [](u64 a) { return nonzero(~a); }),
    row("s_and_b32", [](u32 a, u32 b) { return nonzero(a & b); }),
    row("s_and_b64", [](u64 a, u64 b) { return nonzero(a & b); }),
    row("s_or_b32", [](u32 a, u32 b) { return nonzero(a | b); }),
    row("s_or_b64", [](u64 a, u64 b) { return nonzero(a | b); }),
    row("s_xor_b32", [](u32 a, u32 b) { return nonzero(a ^ b); }),
    row("s_xor_b64", [](u64 a, u64 b) { return nonzero(a ^ b); }),
    row("s_andn2_b32 s_and_not1_b32", [](u32 a, u32 b) { return nonzero(a & ~b); }),
    row("s_andn2_b64 s_and_not1_b64", [](u64 a, u64 b) { return nonzero(a & ~b); }),
    row("s_orn2_b32 s_or_not1_b32", [](u32 a, u32 b) { return nonzero(a | ~b); }),
    row("s_orn2_b64 s_or_not1_b64", [](u64 a, u64 b) { return nonzero(a | ~b); }),
    row("s_nand_b32", [](u32 a, u32 b) { return nonzero(~(a & b)); }),
    row("s_nand_b64", [](u64 a, u64 b) { return nonzero(~(a & b)); }),
    row("s_nor_b32", [](u32 a, u32 b) { return nonzero(~(a | b)); }),
    row("s_nor_b64", [](u64 a, u64 b) { return nonzero(~(a | b)); }),
    row("s_xnor_b32", [](u32 a, u32 b) { return nonzero(~(a ^ b)); }),
    row("s_xnor_b64", [](u64 a, u64 b) { return nonzero(~(a ^ b)); }),
    row("s_lshl_b32", [](u32 a, u32 b) { return nonzero(a << (b & 31)); }),
    row("s_lshl_b64", [](u64 a, u32 b) { return nonzero(a << (b & 63)); }),
    row("s_lshr_b32", [](u32 a, u32 b) { return nonzero(a >> (b & 31)); }),
    row("s_lshr_b64", [](u64 a, u32 b) { return nonzero(a >> (b & 63)); }),
    row("s_ashr_i32", [](i32 a, u32 b) { return nonzero(a >> (b & 31)); }),
    row("s_ashr_i64", [](i64 a, u32 b) { return nonzero(a >> (b & 63)); }),

    row("s_bfe_u32", [](u32 a, u32 b) { return field(a, b); }),
    row("s_bfe_i32", [](i32 a, u32 b) { return field(a, b); }),
    row("s_bfe_u64", [](u64 a, u32 b) { return field(a, b); }),
    row("s_bfe_i64", [](i64 a, u32 b) { return field(a, b); }),
    row("s_bfm_b32", [](u32 a, u32 b) { return u32(low_bits(a & 31) << (b & 31)); }),
    row("s_bfm_b64", [](u32 a, u32 b) { return low_bits(a & 63) << (b & 63); }),
    row("s_brev_b32", [](u32 a) { return __builtin_bitreverse32(a); }),
    row("s_brev_b64", [](u64 a) { return __builtin_bitreverse64(a); }),
    row("s_bcnt0_i32_b32", [](u32 a) { return nonzero(__builtin_popcount(~a)); }),
    row("s_bcnt0_i32_b64", [](u64 a) { return nonzero(__builtin_popcountll(~a)); }),
    row("s_bcnt1_i32_b32", [](u32 a) { return nonzero(__builtin_popcount(a)); }),
    row("s_bcnt1_i32_b64", [](u64 a) { return nonzero(__builtin_popcountll(a)); }),
    row("s_ff0_i32_b32", [](u32 a) { return trailing_zeros(~a); }),
    row("s_ff0_i32_b64", [](u64 a) { return trailing_zeros(~a); }),
    row("s_ff1_i32_b32 s_ctz_i32_b32", [](u32 a) { return trailing_zeros(a); }),
    row("s_ff1_i32_b64 s_ctz_i32_b64", [](u64 a) { return trailing_zeros(a); }),
    row("s_flbit_i32_b32 s_clz_i32_u32", [](u32 a) { return leading_zeros(a); }),
    row("s_flbit_i32_b64 s_clz_i32_u64", [](u64 a) { return leading_zeros(a); }),
    row("s_flbit_i32 s_cls_i32", [](i32 a) { return leading_sign_bits(a); }),
    row("s_flbit_i32_i64 s_cls_i32_i64", [](i64 a) { return leading_sign_bits(a); }),
    row("s_sext_i32_i8", [](i8 a) { return i32(a); }),
    row("s_sext_i32_i16", [](i16 a) { return i32(a); }),
    row("s_bitset0_b32", [](u32 old, u32 a) { return old & ~(1u << (a & 31)); }, reads_result),
    row("s_bitset0_b64", [](u64 old, u32 a) { return old & ~(1ull << (a & 63)); }, reads_result),
    row("s_bitset1_b32", [](u32 old, u32 a) { return old | 1u << (a & 31); }, reads_result),
    row("s_bitset1_b64", [](u64 old, u32 a) { return old | 1ull << (a & 63); }, reads_result),
    row("s_pack_ll_b32_b16", [](u32 a, u32 b) { return (a & 0xffff) | b << 16; }),
    row("s_pack_lh_b32_b16", [](u32 a, u32 b) { return (a & 0xffff) | (b & 0xffff0000); }),
    row("s_pack_hl_b32_b16", [](u32 a, u32 b) { return a >> 16 | b << 16; }),
    row("s_pack_hh_b32_b16", [](u32 a, u32 b) { return a >> 16 | (b & 0xffff0000); }),

    row("s_cmp_eq_i32 s_cmp_eq_u32", [](u32 a, u32 b) { return a == b; }),
    row("s_cmp_lg_i32 s_cmp_lg_u32", [](u32 a, u32 b) { return a != b; }),
    row("s_cmp_eq_u64", [](u64 a, u64 b) { return a == b; }),
    row("s_cmp_lg_u64", [](u64 a, u64 b) { return a != b; }),
    row("s_cmp_lt_i32", [](i32 a, i32 b) { return a < b; }),
    row("s_cmp_le_i32", [](i32 a, i32 b) { return a <= b; }),
    row("s_cmp_gt_i32", [](i32 a, i32 b) { return a > b; }),
    row("s_cmp_ge_i32", [](i32 a, i32 b) { return a >= b; }),
    row("s_cmp_lt_u32", [](u32 a, u32 b) { return a < b; }),
    row("s_cmp_le_u32", [](u32 a, u32 b) { return a <= b; }),
    row("s_cmp_gt_u32", [](u32 a, u32 b) { return a > b; }),
    row("s_cmp_ge_u32", [](u32 a, u32 b) { return a >= b; }),
    row("s_cmpk_eq_i32", [](i32 a, i16 b) { return a == b; }),
    row("s_cmpk_lg_i32", [](i32 a, i16 b) { return a != b; }),
    row("s_cmpk_lt_i32", [](i32 a, i16 b) { return a < b; }),
    row("s_cmpk_le_i32", [](i32 a, i16 b) { return a <= b; }),
    row("s_cmpk_gt_i32", [](i32 a, i16 b) { return a > b; }),
    row("s_cmpk_ge_i32", [](i32 a, i16 b) { return a >= b; }),
    row("s_cmpk_eq_u32", [](u32 a, u16 b) { return a == b; }),
    row("s_cmpk_lg_u32", [](u32 a, u16 b) { return a != b; }),
    row("s_cmpk_lt_u32", [](u32 a, u16 b) { return a < b; }),
    row("s_cmpk_le_u32", [](u32 a, u16 b) { return a <= b; }),
    row("s_cmpk_gt_u32", [](u32 a, u16 b) { return a > b; }),
    row("s_cmpk_ge_u32", [](u32 a, u16 b) { return a >= b; }),
    row("s_bitcmp0_b32", [](u32 a, u32 b) { return !bit(a, b & 31); }),
    row("s_bitcmp0_b64", [](u64 a, u32 b) { return !bit(a, b & 63); }),
    row("s_bitcmp1_b32", [](u32 a, u32 b) { return bit(a, b & 31); }),
    row("s_bitcmp1_b64", [](u64 a, u32 b) { return bit(a, b & 63); }),
};
const Table table(ROWS);

}  // namespace
}  // namespace emulator
