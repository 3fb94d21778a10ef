// Conversions between number types.
#include <cmath>

#include "instructions/lanewise_row.h"
#include "instructions/real_math.h"

namespace emulator {
namespace {

// Truncates and saturates. A NaN gives 0.
template <class Integer, class Real>
Integer to(Real x) {
  constexpr Integer least = std::numeric_limits<Integer>::min(), most = std::numeric_limits<Integer>::max();
  return x != x ? 0 : x <= Real(least) ? least : x >= Real(most) ? most : Integer(x);
}

u16 half_toward_zero(f32 x) {
  const f16 nearest = x;
  return as<u16>(nearest) - (std::fabs(f32(nearest)) > std::fabs(x));
}

u32 insert_byte(u8 byte, u32 index, u32 word) {
  return (word & ~(0xffu << 8 * (index & 3))) | u32(byte) << 8 * (index & 3);
}

// gfx942's 8-bit reals have no infinity and no -0. What would be -0 is the only NaN.
template <int fraction_bits>
struct Real8 {
  static constexpr int bias = 1 << (6 - fraction_bits);
  static constexpr u8 nan = 0x80;

  static f32 widen(u8 bits) {
    const int exponent = (bits & 0x7f) >> fraction_bits, fraction = bits & low_bits(fraction_bits);
    const f32 size =
        std::ldexp(f32(fraction + (exponent ? 1 << fraction_bits : 0)), std::max(exponent, 1) - bias - fraction_bits);
    return bits == nan ? NAN : bits & 0x80 ? -size : size;
  }

  static u8 narrow(f32 x) {
    if (!std::isfinite(x)) return nan;
    const int exponent = std::max(std::ilogb(x), 1 - bias);
    const int size =
        ((exponent + bias - 1) << fraction_bits) + int(std::rint(std::ldexp(std::fabs(x), fraction_bits - exponent)));
    return size > 0x7f ? nan : size && x < 0 ? size | 0x80 : size;
  }

  static u64 widen_two(u16 pair) { return join(as<u32>(widen(pair)), as<u32>(widen(pair >> 8))); }
  static u16 narrow_two(f32 a, f32 b) { return narrow(a) | narrow(b) << 8; }
};
using Fp8 = Real8<3>;
using Bf8 = Real8<2>;

constexpr LanewiseRow ROWS[] = {
    row("v_cvt_f16_f32", [](f32 a) { return f16(a); }),
    row("v_cvt_f32_f16", [](f16 a) { return f32(a); }),
    row("v_cvt_f32_f64", [](f64 a) { return f32(a); }),
    row("v_cvt_f64_f32", [](f32 a) { return f64(a); }),

    row("v_cvt_f16_i16", [](i16 a) { return f16(f32(a)); }),
    row("v_cvt_f16_u16", [](u16 a) { return f16(f32(a)); }),
    row("v_cvt_f32_i32", [](i32 a) { return f32(a); }),
    row("v_cvt_f32_u32", [](u32 a) { return f32(a); }),
    row("v_cvt_f64_i32", [](i32 a) { return f64(a); }),
    row("v_cvt_f64_u32", [](u32 a) { return f64(a); }),
    row("v_cvt_f32_ubyte0", [](u32 a) { return f32(u8(a)); }),
    row("v_cvt_f32_ubyte1", [](u32 a) { return f32(u8(a >> 8)); }),
    row("v_cvt_f32_ubyte2", [](u32 a) { return f32(u8(a >> 16)); }),
    row("v_cvt_f32_ubyte3", [](u32 a) { return f32(u8(a >> 24)); }),

    row("v_cvt_i16_f16", [](f16 a) { return to<i16>(f32(a)); }),
    row("v_cvt_u16_f16", [](f16 a) { return to<u16>(f32(a)); }),
    row("v_cvt_i32_f32", [](f32 a) { return to<i32>(a); }),
    row("v_cvt_u32_f32", [](f32 a) { return to<u32>(a); }),
    row("v_cvt_i32_f64", [](f64 a) { return to<i32>(a); }),
    row("v_cvt_u32_f64", [](f64 a) { return to<u32>(a); }),
    row("v_cvt_flr_i32_f32 v_cvt_floor_i32_f32", [](f32 a) { return to<i32>(std::floor(a)); }),
    row("v_cvt_rpi_i32_f32 v_cvt_nearest_i32_f32", [](f32 a) { return to<i32>(std::floor(a + 0.5)); }),
    row("v_cvt_i32_i16", [](i16 a) { return i32(a); }),
    row("v_cvt_u32_u16", [](u16 a) { return u32(a); }),

    row("v_pack_b32_f16", [](f16 a, f16 b) { return pair_of(as<u16>(a), as<u16>(b)); }),
    row("v_cvt_pkrtz_f16_f32 v_cvt_pk_rtz_f16_f32",
        [](f32 a, f32 b) { return pair_of(half_toward_zero(a), half_toward_zero(b)); }),
    row("v_cvt_pk_u16_u32", [](u32 a, u32 b) { return pair_of(saturate<u16>(a), saturate<u16>(b)); }),
    row("v_cvt_pk_i16_i32", [](i32 a, i32 b) { return pair_of(saturate<i16>(a), saturate<i16>(b)); }),
    row("v_cvt_pk_u8_f32", [](f32 a, u32 b, u32 c) { return insert_byte(to<u8>(std::rint(a)), b, c); }),
    row("v_sat_pk_u8_i16", [](u32 a) { return u16(saturate<u8>(i16(a)) | saturate<u8>(i16(a >> 16)) << 8); }),

    row("v_cvt_f32_fp8", [](u32 a) { return Fp8::widen(a); }),
    row("v_cvt_f32_bf8", [](u32 a) { return Bf8::widen(a); }),
    row("v_cvt_pk_f32_fp8", [](u32 a) { return Fp8::widen_two(a); }),
    row("v_cvt_pk_f32_bf8", [](u32 a) { return Bf8::widen_two(a); }),
    row("v_cvt_pk_fp8_f32", [](f32 a, f32 b) { return Fp8::narrow_two(a, b); }, Form::keeps_half),
    row("v_cvt_pk_bf8_f32", [](f32 a, f32 b) { return Bf8::narrow_two(a, b); }, Form::keeps_half),
};
const Table table(ROWS);

}  // namespace
}  // namespace emulator
