// Vector arithmetic on halves, floats and doubles, whose results are exact or correctly rounded.
#include <cmath>

#include "instructions/lanewise_row.h"
#include "instructions/real_math.h"

namespace emulator {
namespace {

template <class Real>
Real median(Real a, Real b, Real c) {
  if (a != a || b != b || c != c) return minimum(minimum(a, b), c);
  return maximum(minimum(a, b), minimum(maximum(a, b), c));
}

// Never 1, though the difference may round to it.
template <class Real, class Wide>
Real fraction(Real a) {
  const Real rest = Wide(a) - std::floor(Wide(a));
  return as<Real>(BitsOf<Real>(as<BitsOf<Real>>(rest) - (rest >= 1)));
}

f64 mantissa(f64 a) {
  int unused;
  return std::frexp(a, &unused);
}

i32 exponent(f64 a) {
  int exponent = 0;
  if (std::isfinite(a)) std::frexp(a, &exponent);
  return exponent;
}

// Not fused, and without denormals whatever the mode.
constexpr auto multiply_add = [](f32 a, f32 b, f32 c) { return flush(flush(flush(a) * flush(b)) + flush(c)); };
constexpr auto fma16 = [](f16 a, f16 b, f16 c) { return fused(a, b, c); };
constexpr auto fma32 = [](f32 a, f32 b, f32 c) { return fused(a, b, c); };
constexpr auto fma64 = [](f64 a, f64 b, f64 c) { return fused(a, b, c); };

constexpr LanewiseRow ROWS[] = {
    row("v_add_f16", [](f16 a, f16 b) -> f16 { return a + b; }),
    row("v_add_f32 v_dual_add_f32", [](f32 a, f32 b) { return a + b; }),
    row("v_add_f64", [](f64 a, f64 b) { return a + b; }),
    row("v_sub_f16", [](f16 a, f16 b) -> f16 { return a - b; }),
    row("v_sub_f32 v_dual_sub_f32", [](f32 a, f32 b) { return a - b; }),
    row("v_subrev_f16", [](f16 a, f16 b) -> f16 { return b - a; }),
    row("v_subrev_f32 v_dual_subrev_f32", [](f32 a, f32 b) { return b - a; }),
    row("v_mul_f16", [](f16 a, f16 b) -> f16 { return a * b; }),
    row("v_mul_f32 v_dual_mul_f32", [](f32 a, f32 b) { return a * b; }),
    row("v_mul_f64", [](f64 a, f64 b) { return a * b; }),
    row("v_mul_legacy_f32 v_mul_dx9_zero_f32 v_dual_mul_dx9_zero_f32",
        [](f32 a, f32 b) { return a == 0 || b == 0 ? 0 : a * b; }),

    row("v_fma_f16", fma16, Form::keeps_half),
    row("v_fma_legacy_f16 v_fmaak_f16 v_fmamk_f16", fma16),
    row("v_fmac_f16", fma16, Form::accumulates),
    row("v_fma_f32 v_fmaak_f32 v_fmamk_f32 v_dual_fmaak_f32 v_dual_fmamk_f32", fma32),
    row("v_fmac_f32 v_dual_fmac_f32", fma32, Form::accumulates),
    row("v_fma_f64", fma64),
    row("v_fmac_f64", fma64, Form::accumulates),
    row("v_mad_f32 v_madak_f32 v_madmk_f32", multiply_add),
    row("v_mac_f32", multiply_add, Form::accumulates),

    // The compiler's division ends in v_div_fixup, which is given both operands. Here it does all the work, so the
    // steps before it need not scale.
    row("v_div_scale_f32", [](f32 a, f32, f32) { return Flagged<f32>{a, false}; }),
    row("v_div_scale_f64", [](f64 a, f64, f64) { return Flagged<f64>{a, false}; }),
    row("v_div_fmas_f32", fma32),
    row("v_div_fmas_f64", fma64),
    row("v_div_fixup_f16", [](f16, f16 b, f16 c) -> f16 { return c / b; }, Form::keeps_half),
    row("v_div_fixup_legacy_f16", [](f16, f16 b, f16 c) -> f16 { return c / b; }),
    row("v_div_fixup_f32", [](f32, f32 b, f32 c) { return c / b; }),
    row("v_div_fixup_f64", [](f64, f64 b, f64 c) { return c / b; }),

    row("v_min_f16", [](f16 a, f16 b) { return minimum(a, b); }),
    row("v_min_f32 v_dual_min_f32", [](f32 a, f32 b) { return minimum(a, b); }),
    row("v_min_f64", [](f64 a, f64 b) { return minimum(a, b); }),
    row("v_max_f16", [](f16 a, f16 b) { return maximum(a, b); }),
    row("v_max_f32 v_dual_max_f32", [](f32 a, f32 b) { return maximum(a, b); }),
    row("v_max_f64", [](f64 a, f64 b) { return maximum(a, b); }),
    row("v_min3_f16", [](f16 a, f16 b, f16 c) { return minimum(minimum(a, b), c); }, Form::keeps_half),
    row("v_min3_f32", [](f32 a, f32 b, f32 c) { return minimum(minimum(a, b), c); }),
    row("v_max3_f16", [](f16 a, f16 b, f16 c) { return maximum(maximum(a, b), c); }, Form::keeps_half),
    row("v_max3_f32", [](f32 a, f32 b, f32 c) { return maximum(maximum(a, b), c); }),
    row("v_med3_f16", [](f16 a, f16 b, f16 c) { return median(a, b, c); }, Form::keeps_half),
    row("v_med3_f32", [](f32 a, f32 b, f32 c) { return median(a, b, c); }),
    row("v_minmax_f16", [](f16 a, f16 b, f16 c) { return maximum(minimum(a, b), c); }),
    row("v_minmax_f32", [](f32 a, f32 b, f32 c) { return maximum(minimum(a, b), c); }),
    row("v_maxmin_f16", [](f16 a, f16 b, f16 c) { return minimum(maximum(a, b), c); }),
    row("v_maxmin_f32", [](f32 a, f32 b, f32 c) { return minimum(maximum(a, b), c); }),

    row("v_floor_f16", [](f16 a) -> f16 { return std::floor(f32(a)); }),
    row("v_floor_f32", [](f32 a) { return std::floor(a); }),
    row("v_floor_f64", [](f64 a) { return std::floor(a); }),
    row("v_ceil_f16", [](f16 a) -> f16 { return std::ceil(f32(a)); }),
    row("v_ceil_f32", [](f32 a) { return std::ceil(a); }),
    row("v_ceil_f64", [](f64 a) { return std::ceil(a); }),
    row("v_trunc_f16", [](f16 a) -> f16 { return std::trunc(f32(a)); }),
    row("v_trunc_f32", [](f32 a) { return std::trunc(a); }),
    row("v_trunc_f64", [](f64 a) { return std::trunc(a); }),
    row("v_rndne_f16", [](f16 a) -> f16 { return std::rint(f32(a)); }),
    row("v_rndne_f32", [](f32 a) { return std::rint(a); }),
    row("v_rndne_f64", [](f64 a) { return std::rint(a); }),
    row("v_fract_f16", [](f16 a) { return fraction<f16, f32>(a); }),
    row("v_fract_f32", [](f32 a) { return fraction<f32, f32>(a); }),
    row("v_fract_f64", [](f64 a) { return fraction<f64, f64>(a); }),

    row("v_ldexp_f16", [](f16 a, i16 b) { return to_half(std::ldexp(f64(a), b)); }),
    row("v_ldexp_f32", [](f32 a, i32 b) { return std::ldexp(a, b); }),
    row("v_ldexp_f64", [](f64 a, i32 b) { return std::ldexp(a, b); }),
    row("v_frexp_mant_f16", [](f16 a) { return to_half(mantissa(a)); }),
    row("v_frexp_mant_f32", [](f32 a) { return f32(mantissa(a)); }),
    row("v_frexp_mant_f64", [](f64 a) { return mantissa(a); }),
    row("v_frexp_exp_i16_f16", [](f16 a) { return i16(exponent(a)); }),
    row("v_frexp_exp_i32_f32", [](f32 a) { return exponent(a); }),
    row("v_frexp_exp_i32_f64", [](f64 a) { return exponent(a); }),
};
const Table table(ROWS);

}  // namespace
}  // namespace emulator
