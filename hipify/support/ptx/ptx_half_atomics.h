// PTX's atomic additions of half and bfloat16, as compare-and-swap loops.
#ifndef HIPIFY_PTX_HALF_ATOMICS_H
#define HIPIFY_PTX_HALF_ATOMICS_H

#include "ptx_half.h"
#include "ptx_memory.h"

#ifdef __HIPCC__
namespace hipify {
namespace scalar {

template <class F, class Bits>
HIPIFY_SCALAR Bits fetch_add_narrow(Bits* address, Bits addend, int order, Scope scope) {
  return update(address, [addend](Bits old) { return ptx::narrow::add<F>(0, old, addend); }, order, scope);
}

}  // namespace scalar

namespace ptx {

HIPIFY_PTX_ATOMIC(add_noftz_f16, uint16_t, fetch_add_narrow<scalar::Half>)
HIPIFY_PTX_ATOMIC(add_noftz_f16x2, uint32_t, fetch_add_narrow<scalar::Half>)
HIPIFY_PTX_ATOMIC(add_noftz_bf16, uint16_t, fetch_add_narrow<scalar::Bfloat16>)
HIPIFY_PTX_ATOMIC(add_noftz_bf16x2, uint32_t, fetch_add_narrow<scalar::Bfloat16>)

}  // namespace ptx
}  // namespace hipify
#endif
#endif
