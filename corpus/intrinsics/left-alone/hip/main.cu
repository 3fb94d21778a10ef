#include "hipify_support/device_math.h"
#include "hip/hip_runtime.h"

struct Counter {
  __device__ int __popc(unsigned) const { return 0; }
};

__global__ void same(float* out, const unsigned* in, Counter counter) {
  unsigned word = __byte_perm(__ldg(in), __brev(in[1]), 0x3210);
  int half = __clz(word) + __ffs(word) + __mul24(word, 3) + counter.__popc(word);
  if (half >= 2) out[0] = __fmaf_rn(__int2float_rd(half), __expf(out[1]), __fdividef(out[2], out[3]));
}
