#include "hip/hip_runtime.h"

__shared__ dim3 origin;

__global__ void stage(int* out) {
  extern __shared__ int first;
  *out = first + origin.x;
}
