// The scale factors of block formats: a byte that holds an exponent with a bias of 127, where 255 is NaN.
#ifndef HIPIFY_E8M0_H
#define HIPIFY_E8M0_H

#include "fp8.h"

#ifdef HIPIFY_HAS_SCALAR
namespace hipify {
namespace e8m0 {

// The sign is dropped, and the size is rounded up.
HIPIFY_SCALAR uint8_t encoded(double x) {
  const uint64_t size = scalar::bits_of(x) << 1 >> 1, fraction = (uint64_t(1) << 52) - 1;
  if (x != x) return 255;
  return scalar::greater(0, scalar::lesser(254, int((size + fraction) >> 52) - (1023 - 127)));
}

// The least one is a subnormal bfloat16.
HIPIFY_SCALAR uint16_t as_bfloat16(uint8_t code) { return code == 255 ? 0x7fff : code ? code << 7 : 0x40; }

}  // namespace e8m0

HIPIFY_SCALAR __hip_bfloat16_raw cvt_e8m0_to_bf16raw(uint8_t code) { return {e8m0::as_bfloat16(code)}; }

HIPIFY_SCALAR __hip_bfloat162_raw cvt_e8m0x2_to_bf162raw(uint16_t codes) {
  return {e8m0::as_bfloat16(codes), e8m0::as_bfloat16(codes >> 8)};
}

}  // namespace hipify

struct hipify_fp8_e8m0 {
  uint8_t __x;
  hipify_fp8_e8m0() = default;
  template <class T, class = decltype(double(std::declval<T>()))>
  HIPIFY_SCALAR explicit hipify_fp8_e8m0(T x) : __x(hipify::e8m0::encoded(double(x))) {}

  HIPIFY_SCALAR explicit operator float() const { return hipify::scalar::Bfloat16::value(hipify::e8m0::as_bfloat16(__x)); }
  HIPIFY_SCALAR explicit operator double() const { return float(*this); }
  HIPIFY_SCALAR explicit operator __hip_bfloat16() const { return hipify::cvt_e8m0_to_bf16raw(__x); }
  HIPIFY_SCALAR explicit operator __half() const {
    return hipify::scalar::bit_cast<__half>(hipify::scalar::Half::nearest(float(*this)));
  }
};

#endif
#endif
