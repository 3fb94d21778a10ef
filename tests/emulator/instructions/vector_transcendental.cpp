// Reciprocals, roots, powers and angles. The hardware approximates these, so its last bits can differ from ours.
// On floats they treat denormals as zero, whatever the mode.
#include <cmath>

#include "instructions/lanewise_row.h"
#include "instructions/real_math.h"

namespace emulator {
namespace {

// The angle is in turns. It is folded first, so that whole and half turns give exactly 0.
f64 sine(f64 turns) {
  const f64 near = turns == 0 ? turns : turns - std::rint(turns);
  return std::sin(2 * M_PI * (near > 0.25 ? 0.5 - near : near < -0.25 ? -0.5 - near : near));
}

f64 cosine(f64 turns) { return sine(0.25 - std::fabs(turns - std::rint(turns))); }

// The first 1200 bits of 2/pi.
constexpr std::string_view TWO_OVER_PI =
    "a2f9836e4e441529fc2757d1f534ddc0db6295993c439041fe5163abdebbc561b7246e3a424dd2e006492eea09d1921cfe1d"
    "eb1cb129a73ee88235f52ebb4484e99c7026b45f7e413991d639835339f49c845f8bbdf9283b1ff897ffde05980fef2f118b"
    "5a0a6d1f6d367ecf27cb09b74f463f669e5fea2d7527bac7ebe5f17b3d0739f78a5292ea6bfb5fb11f8d5d0856033046fc7b";

// One of the 53-bit segments of 2/pi that matter when it is multiplied by a.
f64 segment_of_two_over_pi(f64 a, u32 segment) {
  const int exponent = bit_field(as<u64>(a), 52, 11), first = (segment & 31) * 53 + std::max(exponent - 1077, 0);
  u64 bits = 0;
  for (int k = first; k < first + 53; ++k) {
    const char digit = k < 1200 ? TWO_OVER_PI[k / 4] : '0';
    bits = bits << 1 | bit(digit > '9' ? digit - 'a' + 10 : digit - '0', 3 - k % 4);
  }
  return std::ldexp(f64(bits), -53 - first + (exponent >= 1968 ? 128 : 0));
}

constexpr LanewiseRow ROWS[] = {
    row("v_rcp_f16", [](f16 a) -> f16 { return 1 / f32(a); }),
    row("v_rcp_f32 v_rcp_iflag_f32", [](f32 a) { return flush(1 / flush(a)); }),
    row("v_rcp_f64", [](f64 a) { return 1 / a; }),
    row("v_sqrt_f16", [](f16 a) -> f16 { return std::sqrt(f32(a)); }),
    row("v_sqrt_f32", [](f32 a) { return std::sqrt(flush(a)); }),
    row("v_sqrt_f64", [](f64 a) { return std::sqrt(a); }),
    row("v_rsq_f16", [](f16 a) -> f16 { return 1 / std::sqrt(f32(a)); }),
    row("v_rsq_f32", [](f32 a) -> f32 { return 1 / std::sqrt(f64(flush(a))); }),
    row("v_rsq_f64", [](f64 a) { return 1 / std::sqrt(a); }),
    row("v_exp_f16", [](f16 a) -> f16 { return std::exp2(f32(a)); }),
    row("v_exp_f32", [](f32 a) { return flush(std::exp2(a)); }),
    row("v_log_f16", [](f16 a) -> f16 { return std::log2(f32(a)); }),
    row("v_log_f32", [](f32 a) { return std::log2(flush(a)); }),
    row("v_sin_f16", [](f16 a) { return to_half(sine(a)); }),
    row("v_sin_f32", [](f32 a) -> f32 { return sine(a); }),
    row("v_cos_f16", [](f16 a) { return to_half(cosine(a)); }),
    row("v_cos_f32", [](f32 a) -> f32 { return cosine(a); }),
    row("v_trig_preop_f64", [](f64 a, u32 b) { return segment_of_two_over_pi(a, b); }),
};
const Table table(ROWS);

}  // namespace
}  // namespace emulator
