#include "hip/hip_runtime.h"

__global__ void measure(unsigned* out) {
  __barrier_sync_count(1, 64);
  __prof_trigger(0);
  out[0] = __isConstant(out);
}
