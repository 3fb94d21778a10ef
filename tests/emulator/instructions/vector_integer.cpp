// Vector arithmetic on integers.
#include "instructions/lanewise_row.h"

namespace emulator {
namespace {

using std::max, std::min;

constexpr i64 i24(u32 a) { return i32(a << 8) >> 8; }
constexpr i64 u24(u32 a) { return a & 0xffffff; }
constexpr u32 distance(u32 a, u32 b) { return max(a, b) - min(a, b); }

template <class T>
constexpr T median(T a, T b, T c) {
  return max(min(a, b), min(max(a, b), c));
}

template <class Piece>
constexpr i64 sum_of_distances(u32 a, u32 b) {
  u32 sum = 0;
  for (size_t first = 0; first < 32; first += 8 * sizeof(Piece)) sum += distance(Piece(a >> first), Piece(b >> first));
  return sum;
}

constexpr u32 average_bytes(u32 a, u32 b, u32 round_up) {
  u32 result = 0;
  for (int first = 0; first < 32; first += 8)
    result |= (u8(a >> first) + u8(b >> first) + bit(round_up, first)) / 2 << first;
  return result;
}

constexpr Flagged<u64> multiply_add(u32 a, u32 b, u64 c) { return {u64(a) * b + c, u64(a) * b + c < c}; }

// The flag is bit 64 of the exact sum.
constexpr Flagged<i64> multiply_add(i32 a, i32 b, i64 c) {
  const i64 product = i64(a) * b, sum = product + c;
  return {sum, ((product & c) | ((product ^ c) & sum)) < 0};
}

constexpr LanewiseRow ROWS[] = {
    row("v_add_u32 v_add_nc_u32 v_dual_add_nc_u32", [](u32 a, u32 b) { return Clampable<u32>{i64(a) + b}; }),
    row("v_sub_u32 v_sub_nc_u32", [](u32 a, u32 b) { return Clampable<u32>{i64(a) - b}; }),
    row("v_subrev_u32 v_subrev_nc_u32", [](u32 a, u32 b) { return Clampable<u32>{i64(b) - a}; }),
    row("v_add_i32 v_add_nc_i32", [](i32 a, i32 b) { return Clampable<i32>{i64(a) + b}; }),
    row("v_sub_i32 v_sub_nc_i32", [](i32 a, i32 b) { return Clampable<i32>{i64(a) - b}; }),
    row("v_add_u16 v_add_nc_u16", [](u16 a, u16 b) { return Clampable<u16>{a + b}; }),
    row("v_sub_u16 v_sub_nc_u16", [](u16 a, u16 b) { return Clampable<u16>{a - b}; }),
    row("v_subrev_u16", [](u16 a, u16 b) { return Clampable<u16>{b - a}; }),
    row("v_add_i16 v_add_nc_i16", [](i16 a, i16 b) { return Clampable<i16>{a + b}; }, Form::keeps_half),
    row("v_sub_i16 v_sub_nc_i16", [](i16 a, i16 b) { return Clampable<i16>{a - b}; }, Form::keeps_half),
    row("v_add3_u32", [](u32 a, u32 b, u32 c) { return a + b + c; }),
    row("v_xad_u32", [](u32 a, u32 b, u32 c) { return (a ^ b) + c; }),
    row("v_add_lshl_u32", [](u32 a, u32 b, u32 c) { return (a + b) << (c & 31); }),
    row("v_lshl_add_u32", [](u32 a, u32 b, u32 c) { return (a << (b & 31)) + c; }),
    row("v_lshl_add_u64", [](u64 a, u32 b, u64 c) { return (a << (b & 7)) + c; }),

    row("v_add_co_u32", [](u32 a, u32 b) { return add_with_carry(a, b, false); }),
    row("v_sub_co_u32", [](u32 a, u32 b) { return subtract_with_borrow(a, b, false); }),
    row("v_subrev_co_u32", [](u32 a, u32 b) { return subtract_with_borrow(b, a, false); }),
    row("v_addc_co_u32 v_add_co_ci_u32", [](u32 a, u32 b, bool c) { return add_with_carry(a, b, c); }),
    row("v_subb_co_u32 v_sub_co_ci_u32", [](u32 a, u32 b, bool c) { return subtract_with_borrow(a, b, c); }),
    row("v_subbrev_co_u32 v_subrev_co_ci_u32", [](u32 a, u32 b, bool c) { return subtract_with_borrow(b, a, c); }),

    row("v_mul_lo_u32", [](u32 a, u32 b) { return a * b; }),
    row("v_mul_hi_u32", [](u32 a, u32 b) { return u32(u64(a) * b >> 32); }),
    row("v_mul_hi_i32", [](i32 a, i32 b) { return i32(i64(a) * b >> 32); }),
    row("v_mul_lo_u16", [](u16 a, u16 b) { return u16(u32(a) * b); }),
    row("v_mul_u32_u24", [](u32 a, u32 b) { return Clampable<u32>{u24(a) * u24(b)}; }),
    row("v_mul_i32_i24", [](u32 a, u32 b) { return Clampable<i32>{i24(a) * i24(b)}; }),
    row("v_mul_hi_u32_u24", [](u32 a, u32 b) { return u32(u24(a) * u24(b) >> 32); }),
    row("v_mul_hi_i32_i24", [](u32 a, u32 b) { return i32(i24(a) * i24(b) >> 32); }),
    row("v_mad_u32_u24", [](u32 a, u32 b, u32 c) { return Clampable<u32>{u24(a) * u24(b) + c}; }),
    row("v_mad_i32_i24", [](u32 a, u32 b, i32 c) { return Clampable<i32>{i24(a) * i24(b) + c}; }),
    row("v_mad_u16", [](u16 a, u16 b, u16 c) { return Clampable<u16>{i64(a) * b + c}; }, Form::keeps_half),
    row("v_mad_i16", [](i16 a, i16 b, i16 c) { return Clampable<i16>{a * b + c}; }, Form::keeps_half),
    row("v_mad_legacy_u16", [](u16 a, u16 b, u16 c) { return Clampable<u16>{i64(a) * b + c}; }),
    row("v_mad_legacy_i16", [](i16 a, i16 b, i16 c) { return Clampable<i16>{a * b + c}; }),
    row("v_mad_u32_u16", [](u16 a, u16 b, u32 c) { return Clampable<u32>{i64(a) * b + c}; }),
    row("v_mad_i32_i16", [](i16 a, i16 b, i32 c) { return Clampable<i32>{i64(a) * b + c}; }),
    row("v_mad_u64_u32", [](u32 a, u32 b, u64 c) { return multiply_add(a, b, c); }),
    row("v_mad_i64_i32", [](i32 a, i32 b, i64 c) { return multiply_add(a, b, c); }),

    row("v_min_u32", [](u32 a, u32 b) { return min(a, b); }),
    row("v_min_i32", [](i32 a, i32 b) { return min(a, b); }),
    row("v_min_u16", [](u16 a, u16 b) { return min(a, b); }),
    row("v_min_i16", [](i16 a, i16 b) { return min(a, b); }),
    row("v_max_u32", [](u32 a, u32 b) { return max(a, b); }),
    row("v_max_i32", [](i32 a, i32 b) { return max(a, b); }),
    row("v_max_u16", [](u16 a, u16 b) { return max(a, b); }),
    row("v_max_i16", [](i16 a, i16 b) { return max(a, b); }),
    row("v_min3_u32", [](u32 a, u32 b, u32 c) { return min(min(a, b), c); }),
    row("v_min3_i32", [](i32 a, i32 b, i32 c) { return min(min(a, b), c); }),
    row("v_min3_u16", [](u16 a, u16 b, u16 c) { return min(min(a, b), c); }, Form::keeps_half),
    row("v_min3_i16", [](i16 a, i16 b, i16 c) { return min(min(a, b), c); }, Form::keeps_half),
    row("v_max3_u32", [](u32 a, u32 b, u32 c) { return max(max(a, b), c); }),
    row("v_max3_i32", [](i32 a, i32 b, i32 c) { return max(max(a, b), c); }),
    row("v_max3_u16", [](u16 a, u16 b, u16 c) { return max(max(a, b), c); }, Form::keeps_half),
    row("v_max3_i16", [](i16 a, i16 b, i16 c) { return max(max(a, b), c); }, Form::keeps_half),
    row("v_med3_u32", [](u32 a, u32 b, u32 c) { return median(a, b, c); }),
    row("v_med3_i32", [](i32 a, i32 b, i32 c) { return median(a, b, c); }),
    row("v_med3_u16", [](u16 a, u16 b, u16 c) { return median(a, b, c); }, Form::keeps_half),
    row("v_med3_i16", [](i16 a, i16 b, i16 c) { return median(a, b, c); }, Form::keeps_half),
    row("v_minmax_u32", [](u32 a, u32 b, u32 c) { return max(min(a, b), c); }),
    row("v_minmax_i32", [](i32 a, i32 b, i32 c) { return max(min(a, b), c); }),
    row("v_maxmin_u32", [](u32 a, u32 b, u32 c) { return min(max(a, b), c); }),
    row("v_maxmin_i32", [](i32 a, i32 b, i32 c) { return min(max(a, b), c); }),

    row("v_sad_u8", [](u32 a, u32 b, u32 c) { return Clampable<u32>{sum_of_distances<u8>(a, b) + c}; }),
    row("v_sad_hi_u8", [](u32 a, u32 b, u32 c) { return Clampable<u32>{(sum_of_distances<u8>(a, b) << 16) + c}; }),
    row("v_sad_u16", [](u32 a, u32 b, u32 c) { return Clampable<u32>{sum_of_distances<u16>(a, b) + c}; }),
    row("v_sad_u32", [](u32 a, u32 b, u32 c) { return Clampable<u32>{i64(distance(a, b)) + c}; }),
    row("v_lerp_u8", [](u32 a, u32 b, u32 c) { return average_bytes(a, b, c); }),
};
const Table table(ROWS);

}  // namespace
}  // namespace emulator
