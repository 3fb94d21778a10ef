// PTX's cvt.
#ifndef HIPIFY_PTX_CONVERT_H
#define HIPIFY_PTX_CONVERT_H

#include "half_format.h"
#include "ptx_float.h"

#ifdef __HIPCC__
namespace hipify {
namespace ptx {

// These round to a whole number.
constexpr Modifiers dot_rni = first_own_modifier << 1;
constexpr Modifiers dot_rzi = dot_rni | dot_rz, dot_rmi = dot_rni | dot_rm, dot_rpi = dot_rni | dot_rp;

namespace convert {

// Each type reads a source into an integer or a float, and makes a register from either.
template <class T>
struct Integer {
  static HIPIFY_SCALAR T read(Modifiers, Source source) { return source; }
  template <class From>
  static HIPIFY_SCALAR Register make(Modifiers m, From x, std::true_type) {
    return m & dot_sat ? scalar::saturated<T>(x) : T(x);
  }
  template <class From>
  static HIPIFY_SCALAR Register make(Modifiers m, From x, std::false_type) {
    return scalar::to_integer<T>(x, rounding(m));
  }
};

template <class T, class Format>
struct Float {
  static HIPIFY_SCALAR T read(Modifiers m, Source source) { return real::flushed<T>(m, source); }
  template <class From, class Kind>
  static HIPIFY_SCALAR Register make(Modifiers m, From x, Kind) {
    const bool native = rounding(m) == Rounding::rn;
    return to_register(real::finished(m, native ? T(x) : scalar::bit_cast<T>(Format::from(x, rounding(m)))));
  }
};

template <class Format>
struct Narrow {
  static HIPIFY_SCALAR float read(Modifiers, Source source) { return Format::value(source); }
  template <class From, class Kind>
  static HIPIFY_SCALAR Register make(Modifiers m, From x, Kind) {
    const bool native = std::is_same<From, float>::value && rounding(m) == Rounding::rn;
    uint16_t bits = native ? Format::nearest(float(x)) : Format::from(x, rounding(m));
    if (m & dot_satfinite && __builtin_isinf(Format::value(bits))) --bits;
    if (m & dot_sat) return Format::nearest(scalar::within_unit(Format::value(bits)));
    return m & dot_relu && bits & Format::sign && x == x ? 0 : bits;
  }
};

template <class T>
HIPIFY_SCALAR T prepared(Modifiers, T x, std::true_type) { return x; }
template <class T>
HIPIFY_SCALAR T prepared(Modifiers m, T x, std::false_type) { return m & dot_rni ? scalar::whole(x, rounding(m)) : x; }

template <class To, class From>
HIPIFY_SCALAR Register one(Modifiers m, Source source) {
  // NVIDIA's GPUs ignore .ftz on the way to half.
  const auto x = From::read(std::is_same<To, Narrow<scalar::Half> >::value ? m & ~dot_ftz : m, source);
  const typename std::is_integral<decltype(x)>::type is_integer{};
  return To::make(m, prepared(m, x, is_integer), is_integer);
}

typedef Integer<uint8_t> u8_;
typedef Integer<uint16_t> u16_;
typedef Integer<uint32_t> u32_;
typedef Integer<uint64_t> u64_;
typedef Integer<int8_t> s8_;
typedef Integer<int16_t> s16_;
typedef Integer<int32_t> s32_;
typedef Integer<int64_t> s64_;
typedef Narrow<scalar::Half> f16_;
typedef Narrow<scalar::Bfloat16> bf16_;
typedef Float<float, scalar::Format<24, 8> > f32_;
typedef Float<double, scalar::Format<53, 11> > f64_;

template <class To>
HIPIFY_SCALAR Register pair(Modifiers m, Source high, Source low) {
  return one<To, f32_>(m, high) << 16 | one<To, f32_>(m, low);
}

}  // namespace convert

#define HIPIFY_PTX_CVT(to, from) HIPIFY_PTX_DEFINE(cvt_##to##from, convert::one<convert::to, convert::from##_>)
#define HIPIFY_PTX_CVT_TO(to)                                                                    \
  HIPIFY_PTX_CVT(to, u8) HIPIFY_PTX_CVT(to, u16) HIPIFY_PTX_CVT(to, u32) HIPIFY_PTX_CVT(to, u64) \
  HIPIFY_PTX_CVT(to, s8) HIPIFY_PTX_CVT(to, s16) HIPIFY_PTX_CVT(to, s32) HIPIFY_PTX_CVT(to, s64) \
  HIPIFY_PTX_CVT(to, f16) HIPIFY_PTX_CVT(to, bf16) HIPIFY_PTX_CVT(to, f32) HIPIFY_PTX_CVT(to, f64)

HIPIFY_PTX_CVT_TO(u8_)
HIPIFY_PTX_CVT_TO(u16_)
HIPIFY_PTX_CVT_TO(u32_)
HIPIFY_PTX_CVT_TO(u64_)
HIPIFY_PTX_CVT_TO(s8_)
HIPIFY_PTX_CVT_TO(s16_)
HIPIFY_PTX_CVT_TO(s32_)
HIPIFY_PTX_CVT_TO(s64_)
HIPIFY_PTX_CVT_TO(f16_)
HIPIFY_PTX_CVT_TO(bf16_)
HIPIFY_PTX_CVT_TO(f32_)
HIPIFY_PTX_CVT_TO(f64_)
HIPIFY_PTX_DEFINE(cvt_f16x2_f32, convert::pair<convert::f16_>)
HIPIFY_PTX_DEFINE(cvt_bf16x2_f32, convert::pair<convert::bf16_>)

}  // namespace ptx
}  // namespace hipify
#endif
#endif
