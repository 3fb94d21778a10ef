#include <hip/hip_runtime.h>
#include "parts/clear.hip"

void run(int* out) { clear<<<1, 1>>>(out); }
