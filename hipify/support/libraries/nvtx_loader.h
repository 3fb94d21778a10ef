// NVTX 3 needs no library, and roctx is one. These weak definitions load it at the first call, if it is installed.
#ifndef HIPIFY_NVTX_LOADER_H
#define HIPIFY_NVTX_LOADER_H
#include "platform.h"
#if defined(__HIP_PLATFORM_AMD__) && defined(__linux__)

#include <dlfcn.h>
#include <roctracer/roctx.h>
#include <string.h>

// Stores the library's function, or null, in the pointer at `function`.
static inline void hipifyRoctxFind(const char* name, void* function) {
  static void* loaded;  // Its own address says that there is no library.
  void *found, *library = __atomic_load_n(&loaded, __ATOMIC_ACQUIRE);
  if (!library) {
    library = dlopen("libroctx64.so.4", RTLD_LAZY);
    if (!library) library = (void*)&loaded;
    __atomic_store_n(&loaded, library, __ATOMIC_RELEASE);
  }
  found = library == (void*)&loaded ? NULL : dlsym(library, name);
  memcpy(function, &found, sizeof found);
}

#define HIPIFY_FROM_ROCTX(Result, name, parameters, statement) \
  __attribute__((weak)) Result name parameters {               \
    Result(*function) parameters;                              \
    hipifyRoctxFind(#name, &function);                         \
    statement;                                                 \
  }

// Without a tool, NVTX gives -2 for a range's depth.
HIPIFY_FROM_ROCTX(int, roctxRangePushA, (const char* text), return function ? function(text) : -2)
HIPIFY_FROM_ROCTX(int, roctxRangePop, (void), return function ? function() : -2)
HIPIFY_FROM_ROCTX(roctx_range_id_t, roctxRangeStartA, (const char* text), return function ? function(text) : 0)
HIPIFY_FROM_ROCTX(void, roctxRangeStop, (roctx_range_id_t range), if (function) function(range))
HIPIFY_FROM_ROCTX(void, roctxMarkA, (const char* text), if (function) function(text))
#undef HIPIFY_FROM_ROCTX

#endif
#endif
