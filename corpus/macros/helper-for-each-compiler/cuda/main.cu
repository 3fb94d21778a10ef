#include "checks.h"

void wait() { CUDA_MUST(cudaDeviceSynchronize()); }
