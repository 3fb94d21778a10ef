// Vector moves, logic, shifts and bit fields.
#include "instructions/bit_math.h"
#include "instructions/lanewise_row.h"

namespace emulator {
namespace {

// Selectors 0 to 7 take a byte, 8 to 11 spread the sign of a half, 12 is 0x00 and the rest are 0xff.
constexpr u32 permute_bytes(u64 bytes, u32 selectors) {
  u32 result = 0;
  for (int first = 0; first < 32; first += 8) {
    const u8 selector = selectors >> first;
    const u8 byte = selector < 8    ? bytes >> 8 * selector
                    : selector < 12 ? -bit(bytes, 16 * (selector - 8) + 15)
                                    : -(selector > 12);
    result |= u32(byte) << first;
  }
  return result;
}

constexpr auto move = [](u32 a) { return a; };
constexpr auto select = [](u32 a, u32 b, bool c) { return c ? b : a; };

constexpr LanewiseRow ROWS[] = {
    row("v_mov_b32 v_dual_mov_b32 v_accvgpr_read_b32 v_accvgpr_write_b32 v_accvgpr_mov_b32", move),
    row("v_movrels_b32", move, Form::indexes_source),
    row("v_movreld_b32", move, Form::indexes_result),
    row("v_mov_b16", [](u16 a) { return a; }),
    row("v_mov_b64", [](u64 a) { return a; }),
    row("v_cndmask_b32", select),
    row("v_dual_cndmask_b32", select, Form::implies_vcc),
    row("v_cndmask_b16", [](u16 a, u16 b, bool c) { return c ? b : a; }),

    row("v_not_b32", [](u32 a) { return ~a; }),
    row("v_and_b32 v_dual_and_b32", [](u32 a, u32 b) { return a & b; }),
    row("v_or_b32", [](u32 a, u32 b) { return a | b; }),
    row("v_xor_b32", [](u32 a, u32 b) { return a ^ b; }),
    row("v_xnor_b32", [](u32 a, u32 b) { return ~(a ^ b); }),
    row("v_not_b16", [](u16 a) { return u16(~a); }),
    row("v_and_b16", [](u16 a, u16 b) { return u16(a & b); }),
    row("v_or_b16", [](u16 a, u16 b) { return u16(a | b); }),
    row("v_xor_b16", [](u16 a, u16 b) { return u16(a ^ b); }),
    row("v_or3_b32", [](u32 a, u32 b, u32 c) { return a | b | c; }),
    row("v_xor3_b32", [](u32 a, u32 b, u32 c) { return a ^ b ^ c; }),
    row("v_and_or_b32", [](u32 a, u32 b, u32 c) { return (a & b) | c; }),
    row("v_lshl_or_b32", [](u32 a, u32 b, u32 c) { return a << (b & 31) | c; }),

    row("v_lshlrev_b16", [](u16 a, u16 b) { return u16(b << (a & 15)); }),
    row("v_lshrrev_b16", [](u16 a, u16 b) { return u16(b >> (a & 15)); }),
    row("v_ashrrev_i16", [](u16 a, i16 b) { return i16(b >> (a & 15)); }),
    row("v_lshlrev_b32 v_dual_lshlrev_b32", [](u32 a, u32 b) { return b << (a & 31); }),
    row("v_lshrrev_b32", [](u32 a, u32 b) { return b >> (a & 31); }),
    row("v_ashrrev_i32", [](u32 a, i32 b) { return b >> (a & 31); }),
    row("v_lshlrev_b64", [](u32 a, u64 b) { return b << (a & 63); }),
    row("v_lshrrev_b64", [](u32 a, u64 b) { return b >> (a & 63); }),
    row("v_ashrrev_i64", [](u32 a, i64 b) { return b >> (a & 63); }),
    row("v_alignbit_b32", [](u32 a, u32 b, u32 c) { return u32(join(b, a) >> (c & 31)); }),
    row("v_alignbyte_b32", [](u32 a, u32 b, u32 c) { return u32(join(b, a) >> 8 * (c & 3)); }),
    row("v_perm_b32", [](u32 a, u32 b, u32 c) { return permute_bytes(join(b, a), c); }),

    row("v_bfe_u32", [](u32 a, u32 b, u32 c) { return a >> (b & 31) & ~(~0u << (c & 31)); }),
    row("v_bfe_i32", [](i32 a, u32 b, u32 c) { return extract_field(a, b, c & 31); }),
    row("v_bfi_b32", [](u32 a, u32 b, u32 c) { return (a & b) | (~a & c); }),
    row("v_bfm_b32", [](u32 a, u32 b) { return ~(~0u << (a & 31)) << (b & 31); }),
    row("v_bfrev_b32", [](u32 a) { return __builtin_bitreverse32(a); }),
    row("v_bcnt_u32_b32", [](u32 a, u32 b) { return __builtin_popcount(a) + b; }),
    row("v_ffbl_b32 v_ctz_i32_b32", [](u32 a) { return trailing_zeros(a); }),
    row("v_ffbh_u32 v_clz_i32_u32", [](u32 a) { return leading_zeros(a); }),
    row("v_ffbh_i32 v_cls_i32", [](i32 a) { return leading_sign_bits(a); }),
};
const Table table(ROWS);

}  // namespace
}  // namespace emulator
