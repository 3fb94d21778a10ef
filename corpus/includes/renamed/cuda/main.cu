#include <cuda_runtime.h>
#include "parts/clear.cu"

void run(int* out) { clear<<<1, 1>>>(out); }
