#include "hip/hip_runtime.h"

__global__ void idle() {}
void start() { idle<<<1, 1>>>(); }
