// CUDA keeps an error until it is read. Before ROCm 7, the next call that succeeds erases it.
// ROCm 6.4 has a switch for CUDA's way, which its runtime reads from the environment at the first call.
#ifndef HIPIFY_LAST_ERROR_H
#define HIPIFY_LAST_ERROR_H
#include "platform.h"
#if (defined(__HIPCC__) || defined(__HIP_PLATFORM_AMD__)) && defined(__linux__) && !defined(__HIPCC_RTC__)

// <stdlib.h> would come before the file's own feature macros, and hides setenv from strict C.
extern int hipify_setenv(const char* name, const char* value, int overwrite) __asm__("setenv");

// The priority puts it before the constructors of global objects, which may call the runtime.
__attribute__((constructor(101))) static void hipify_keep_errors(void) { hipify_setenv("DEBUG_HIP_7_PREVIEW", "1", 0); }

#endif
#endif
