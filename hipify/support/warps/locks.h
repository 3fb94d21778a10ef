// The lanes of a wavefront share one program counter, so none may spin on a lock that another of them holds.
#ifndef HIPIFY_LOCKS_H
#define HIPIFY_LOCKS_H

#ifdef __HIP_DEVICE_COMPILE__
// Before the body of a loop that tries a lock. It keeps the compiler from moving the guarded work behind the loop.
#define HIPIFY_RECONVERGING \
  for (bool hipify_once = true; hipify_once; hipify_once = false, __builtin_amdgcn_wave_barrier())
#else
#define HIPIFY_RECONVERGING
#endif

#ifdef __HIPCC__
#define HIPIFY_TURNS_INLINE __attribute__((host, device, always_inline)) inline
#else
#define HIPIFY_TURNS_INLINE inline
#endif

#ifdef __cplusplus
extern "C++" {
namespace hipify {

// Each active lane does the work alone, from taking the lock to releasing it.
template <class Work>
HIPIFY_TURNS_INLINE void in_turns(Work work) {
#ifdef __HIP_DEVICE_COMPILE__
  const int lane = __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0));
  for (unsigned long long waiting = __builtin_amdgcn_ballot_w64(true); waiting; waiting &= waiting - 1) {
    if (lane == __builtin_ctzll(waiting)) work();
    __builtin_amdgcn_wave_barrier();
  }
#else
  work();
#endif
}

template <class Work>
HIPIFY_TURNS_INLINE auto result_in_turns(Work work) -> decltype(work()) {
  decltype(work()) result{};
  in_turns([&] { result = work(); });
  return result;
}

}  // namespace hipify
}
#endif

#undef HIPIFY_TURNS_INLINE

#endif
