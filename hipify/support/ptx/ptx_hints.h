// PTX's instructions that only tune speed on NVIDIA's GPUs.
#ifndef HIPIFY_PTX_HINTS_H
#define HIPIFY_PTX_HINTS_H

#include "ptx_memory.h"

#ifdef __HIPCC__
namespace hipify {
namespace ptx {

#define HIPIFY_PTX_NOTHING(name)          \
  template <Modifiers M = 0, class... S>  \
  HIPIFY_SCALAR void name(S...) {}

// A kernel starts when the one before it has ended.
HIPIFY_PTX_NOTHING(griddepcontrol_wait)
HIPIFY_PTX_NOTHING(griddepcontrol_launch_dependents)
HIPIFY_PTX_NOTHING(prefetchu)
HIPIFY_PTX_NOTHING(applypriority)
// Discarded bytes are indeterminate, so they may as well stay.
HIPIFY_PTX_NOTHING(discard)
HIPIFY_PTX_NOTHING(setmaxnreg_inc_sync_aligned_u32)
HIPIFY_PTX_NOTHING(setmaxnreg_dec_sync_aligned_u32)
HIPIFY_PTX_NOTHING(pmevent)

// A policy is opaque, and the instructions that take one ignore it.
#define HIPIFY_PTX_POLICY(name)           \
  template <Modifiers M = 0, class... S>  \
  HIPIFY_SCALAR void name(Register& policy, S...) { policy = 0; }

HIPIFY_PTX_POLICY(createpolicy_fractional_b64)
HIPIFY_PTX_POLICY(createpolicy_range_b64)
HIPIFY_PTX_POLICY(createpolicy_cvt_b64)

}  // namespace ptx
}  // namespace hipify
#endif
#endif
