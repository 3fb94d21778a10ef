// Café

#include "hip/hip_runtime.h"
#define WAIT() \
  hipDeviceSynchronize()
int wait() { return WAIT(); }