// Calls whose hipRAND forms take other types than cuRAND's. They serve C as well as C++.
#ifndef HIPIFY_RAND_H
#define HIPIFY_RAND_H
#include "platform.h"
#if (defined(__HIPCC__) || defined(__HIP_PLATFORM_AMD__)) && __has_include(<hiprand/hiprand.h>)

#include "from_c.h"

#include <hiprand/hiprand.h>

static inline hiprandStatus_t hipifyRandGetScrambleConstants32(unsigned** constants) {
  return hiprandGetScrambleConstants32((const unsigned**)constants);
}

static inline hiprandStatus_t hipifyRandGetScrambleConstants64(unsigned long long** constants) {
  return hiprandGetScrambleConstants64((const unsigned long long**)constants);
}

#endif
#endif
