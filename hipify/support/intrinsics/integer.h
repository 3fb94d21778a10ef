// Integer intrinsics that HIP lacks, or declares with other types than CUDA does.
#ifndef HIPIFY_INTEGER_H
#define HIPIFY_INTEGER_H

#include "scalar.h"

#ifdef HIPIFY_HAS_SCALAR
namespace hipify {

// HIP's return unsigned, which makes `__popc(x) - 33 < 0` false.
HIPIFY_SCALAR int popc(unsigned x) { return __builtin_popcount(x); }
HIPIFY_SCALAR int popcll(unsigned long long x) { return __builtin_popcountll(x); }

// HIP's returns int.
HIPIFY_SCALAR unsigned umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }

// HIP's two overloads are ambiguous for uint64_t.
HIPIFY_SCALAR int ffsll(long long x) { return __builtin_ffsll(x); }

// The position of the `offset`-th set bit from `base`, counted downwards if negative. HIP's returns int.
HIPIFY_SCALAR unsigned fns(unsigned mask, unsigned base, int offset) {
  if (offset == 0) return base < 32 && (mask >> base & 1) ? base : ~0u;
  const int step = offset < 0 ? -1 : 1;
  for (unsigned position = base; position < 32; position += step)
    if ((mask >> position & 1) && (offset -= step) == 0) return position;
  return ~0u;
}

HIPIFY_SCALAR unsigned short nv_bswap16(unsigned short x) { return __builtin_bswap16(x); }
HIPIFY_SCALAR unsigned nv_bswap32(unsigned x) { return __builtin_bswap32(x); }
HIPIFY_SCALAR unsigned long long nv_bswap64(unsigned long long x) { return __builtin_bswap64(x); }

}  // namespace hipify
#endif
#endif
