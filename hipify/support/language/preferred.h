// Lets a project's function stand beside one of HIP's with the same parameters, and win.
#ifndef HIPIFY_PREFERRED_H
#define HIPIFY_PREFERRED_H

// To clang, `enable_if` makes a distinct overload, and of two that tie it calls the one with more of them.
// The project's own functions outrank the stand-ins in these headers, which outrank the compiler's.
#ifdef __clang__
#define HIPIFY_STAND_IN __attribute__((enable_if(true, "")))
#define HIPIFY_PREFERRED HIPIFY_STAND_IN HIPIFY_STAND_IN
#else
#define HIPIFY_STAND_IN
#define HIPIFY_PREFERRED
#endif

#endif
