#include <hip/hip_runtime.h>

hipError_t scale(int* x);
