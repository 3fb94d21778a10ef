// CUDA's global min and max. Without them the host converts every argument to int,
// and the device compares mixed signs as doubles.
#ifndef HIPIFY_MIN_MAX_H
#define HIPIFY_MIN_MAX_H
#ifdef __HIPCC__

#include <hip/hip_runtime.h>

#include "preferred.h"

// The names are in parentheses so that a project's min and max macros leave them alone.
#define HIPIFY_PICK(name, Result, A, B, value) \
  __host__ __device__ inline Result(name)(A a, B b) HIPIFY_STAND_IN { return value; }
#define HIPIFY_INTEGERS(lesser, greater, Result, A, B)                             \
  HIPIFY_PICK(lesser, Result, A, B, (Result)a < (Result)b ? (Result)a : (Result)b) \
  HIPIFY_PICK(greater, Result, A, B, (Result)a > (Result)b ? (Result)a : (Result)b)
#define HIPIFY_REALS(suffix, Result, A, B)                     \
  HIPIFY_PICK(min, Result, A, B, __builtin_fmin##suffix(a, b)) \
  HIPIFY_PICK(max, Result, A, B, __builtin_fmax##suffix(a, b))
#define HIPIFY_MIXED_SIGNS(Signed, Unsigned)              \
  HIPIFY_INTEGERS(min, max, Unsigned, Unsigned, Unsigned) \
  HIPIFY_INTEGERS(min, max, Unsigned, Signed, Unsigned)   \
  HIPIFY_INTEGERS(min, max, Unsigned, Unsigned, Signed)

extern "C++" {
HIPIFY_INTEGERS(min, max, long, long, long)
HIPIFY_INTEGERS(min, max, long long, long long, long long)
HIPIFY_MIXED_SIGNS(int, unsigned)
HIPIFY_MIXED_SIGNS(long, unsigned long)
HIPIFY_MIXED_SIGNS(long long, unsigned long long)
HIPIFY_REALS(f, float, float, float)
HIPIFY_REALS(, double, double, double)
HIPIFY_REALS(, double, float, double)
HIPIFY_REALS(, double, double, float)
HIPIFY_INTEGERS(umin, umax, unsigned, unsigned, unsigned)
HIPIFY_INTEGERS(llmin, llmax, long long, long long, long long)
HIPIFY_INTEGERS(ullmin, ullmax, unsigned long long, unsigned long long, unsigned long long)
}

#undef HIPIFY_PICK
#undef HIPIFY_INTEGERS
#undef HIPIFY_REALS
#undef HIPIFY_MIXED_SIGNS

#endif
#endif
