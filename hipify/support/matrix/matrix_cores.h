// Which matrix cores the GPU has. Define HIPIFY_NO_MATRIX_CORES to do without them.
#ifndef HIPIFY_MATRIX_CORES_H
#define HIPIFY_MATRIX_CORES_H

#include "matrix_formats.h"
#include "matrix_lanes.h"

#ifdef __HIPCC__

#if defined(__HIP_DEVICE_COMPILE__) && !defined(HIPIFY_NO_MATRIX_CORES)
#if defined(__gfx90a__) || defined(__gfx942__) || defined(__gfx950__)
#define HIPIFY_CDNA_CORES
#elif defined(__GFX11__) && __has_builtin(__builtin_amdgcn_wmma_f32_16x16x16_f16_w32)
#define HIPIFY_RDNA_CORES
#endif
#endif

namespace hipify {
namespace matrix {
namespace cores {

template <class T, int N>
using Vector = T __attribute__((ext_vector_type(N)));

// Whether they multiply a format. If so, matrix_cdna.h or matrix_rdna.h has `add_product` for mma.sync's layout.
// Both also have `Tile`, which is a layout for wmma_layouts.h.
template <class Format>
struct Take : std::false_type {};

}  // namespace cores
}  // namespace matrix
}  // namespace hipify
#endif
#endif
