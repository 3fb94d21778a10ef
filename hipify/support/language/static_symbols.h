// With -fgpu-rdc, clang renames a static device variable at its first use by the host. That has to come first.
#ifndef HIPIFY_STATIC_SYMBOLS_H
#define HIPIFY_STATIC_SYMBOLS_H

#ifdef __CLANG_RDC__
#define HIPIFY_USED_BY_HOST(name) \
  __attribute__((unused)) static const volatile void* hipify_address_of_##name() { return __builtin_addressof(name); }
#else
#define HIPIFY_USED_BY_HOST(name)
#endif

#endif
