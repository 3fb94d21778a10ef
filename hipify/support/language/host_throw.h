// A `throw` that only the host's pass sees. clang allows none in a device function, even in that pass.
#ifndef HIPIFY_HOST_THROW_H
#define HIPIFY_HOST_THROW_H
#ifdef __cplusplus

extern "C++" {
namespace hipify {

template <class Error>
[[noreturn]]
#ifdef __HIPCC__
__attribute__((host, device))
#endif
void raise(Error&& error) {
#if defined(__cpp_exceptions) && !defined(__HIP_DEVICE_COMPILE__)
  throw static_cast<Error&&>(error);
#else
  __builtin_trap();
#endif
}

}  // namespace hipify
}

#endif
#endif
