#include <cstdio>
#include <cuda_runtime.h>
#include "checks.h"

bool ready() { return is_idle() && !failed(cudaGetLastError()); }

int main() { printf("%d\n", ready()); }
