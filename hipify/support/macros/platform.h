// A host compiler is not told which platform HIP is for, and these headers come before any that would say so.
#ifndef HIPIFY_PLATFORM_H
#define HIPIFY_PLATFORM_H

#if !defined(__HIP_PLATFORM_AMD__) && !defined(__HIP_PLATFORM_NVIDIA__) && defined(__has_include)
#if __has_include(<hip/hip_version.h>)
#define __HIP_PLATFORM_AMD__ 1
#endif
#endif

#endif
