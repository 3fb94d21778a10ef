// AMD's matrix instructions, by the format of their operands. Define HIPIFY_NO_MATRIX_CORES to do without them.
#ifndef HIPIFY_MATRIX_CORES_H
#define HIPIFY_MATRIX_CORES_H

#include "matrix_formats.h"
#include "matrix_lanes.h"

#ifdef __HIPCC__

#if defined(__HIP_DEVICE_COMPILE__) && !defined(HIPIFY_NO_MATRIX_CORES)
#if defined(__gfx90a__) || defined(__gfx942__) || defined(__gfx950__)
#define HIPIFY_MFMA
#elif defined(__GFX11__) && __has_builtin(__builtin_amdgcn_wmma_f32_16x16x16_f16_w32)
#define HIPIFY_WMMA
#endif
#endif

namespace hipify {
namespace matrix {
namespace cores {

template <class T, int N>
using Vector = T __attribute__((ext_vector_type(N)));
typedef Vector<uint32_t, 2> Words2;
typedef Vector<uint32_t, 8> Words8;

// Whether `product` takes a format.
template <class Format>
struct Take : std::false_type {};

#if defined(HIPIFY_MFMA) || defined(HIPIFY_WMMA)
template <> struct Take<f16> : std::true_type {};
template <> struct Take<bf16> : std::true_type {};
template <> struct Take<s8> : std::true_type {};
#endif

#ifdef HIPIFY_MFMA
template <> struct Take<tf32> : std::true_type {};

typedef Vector<float, 4> Floats;

// These instructions ignore the mask of active lanes. They would overwrite the registers of a warp that waits in
// another branch, so they may run only if both warps of the wavefront are here, or if it has only one.
HIPIFY_WARP_INLINE bool both_warps_are_here() { return __builtin_expect(wavefront::ballot(true) == ~0ull, true); }
HIPIFY_WARP_INLINE bool no_warp_is_elsewhere() {
  if (both_warps_are_here()) return true;
  return wavefront::ballot((lanes::rank_in_block() & ~63u) + 32 >= blockDim.x * blockDim.y * blockDim.z) != 0;
}

// 16 lines by 16. Lane 16 * q + n gives the quarter q of line n, of each operand. It gets the products of line n
// of `second` with the lines of `first` from 4 * q on.
HIPIFY_WARP_INLINE Floats product(f16, Words2 first, Words2 second) {
  typedef Vector<_Float16, 4> Operand;
  return __builtin_amdgcn_mfma_f32_16x16x16f16(Operand(first), Operand(second), Floats(0), 0, 0, 0);
}
HIPIFY_WARP_INLINE Floats product(bf16, Words2 first, Words2 second) {
  typedef Vector<short, 4> Operand;
  return __builtin_amdgcn_mfma_f32_16x16x16bf16_1k(Operand(first), Operand(second), Floats(0), 0, 0, 0);
}
HIPIFY_WARP_INLINE Floats product(tf32, Words2 first, Words2 second) {
  const Floats half = __builtin_amdgcn_mfma_f32_16x16x4f32(tf32::at(first.x, 0), tf32::at(second.x, 0), Floats(0), 0, 0, 0);
  return __builtin_amdgcn_mfma_f32_16x16x4f32(tf32::at(first.y, 0), tf32::at(second.y, 0), half, 0, 0, 0);
}
HIPIFY_WARP_INLINE Vector<int, 4> product(s8, Words2 first, Words2 second) {
  const Vector<int, 4> zero = 0;
#ifdef __gfx90a__
  const Vector<int, 4> half = __builtin_amdgcn_mfma_i32_16x16x16i8(first.x, second.x, zero, 0, 0, 0);
  return __builtin_amdgcn_mfma_i32_16x16x16i8(first.y, second.y, half, 0, 0, 0);
#else
  return __builtin_amdgcn_mfma_i32_16x16x32_i8(scalar::bit_cast<long>(first), scalar::bit_cast<long>(second), zero, 0, 0, 0);
#endif
}

// Each lane adds the products of `own` with the four `shared` of one quad among its 16 lanes, and reads no other lane.
template <int Quad>
HIPIFY_WARP_INLINE Floats add_by_quad(f16, Words2 shared, Words2 own, Floats sums) {
  typedef Vector<_Float16, 4> Operand;
  return __builtin_amdgcn_mfma_f32_4x4x4f16(Operand(shared), Operand(own), sums, 2, Quad, 0);
}
template <int Quad>
HIPIFY_WARP_INLINE Floats add_by_quad(bf16, Words2 shared, Words2 own, Floats sums) {
  typedef Vector<short, 4> Operand;
  return __builtin_amdgcn_mfma_f32_4x4x4bf16_1k(Operand(shared), Operand(own), sums, 2, Quad, 0);
}
#endif

#ifdef HIPIFY_WMMA
typedef Vector<float, 8> Floats;

// The compiler drops the jump over a short branch that no lane takes, unless assembly stands in it.
// These instructions may not run with no lane active.
HIPIFY_WARP_INLINE void keep_the_jump() { __asm__ __volatile__(""); }

// 16 lines by 16. Lanes n and 16 + n both give the whole line n, of each operand. Lane 16 * h + n gets the products
// of line n of `second` with the lines h, h + 2, h + 4 and so on of `first`.
HIPIFY_WARP_INLINE Floats product(f16, Words8 first, Words8 second, Floats sums = Floats(0)) {
  typedef Vector<_Float16, 16> Operand;
  keep_the_jump();
  return __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(Operand(first), Operand(second), sums);
}
HIPIFY_WARP_INLINE Floats product(bf16, Words8 first, Words8 second, Floats sums = Floats(0)) {
  typedef Vector<short, 16> Operand;
  keep_the_jump();
  return __builtin_amdgcn_wmma_f32_16x16x16_bf16_w32(Operand(first), Operand(second), sums);
}
HIPIFY_WARP_INLINE Vector<int, 8> product(s8, Words8 first, Words8 second) {
  typedef Vector<int, 4> Operand;
  keep_the_jump();
  Vector<int, 8> sums = 0;
  sums = __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32(true, Operand(first.lo), true, Operand(second.lo), sums, false);
  return __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32(true, Operand(first.hi), true, Operand(second.hi), sums, false);
}
#endif

}  // namespace cores
}  // namespace matrix
}  // namespace hipify
#endif
#endif
