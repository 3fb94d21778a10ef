#include "hipify_support/last_error.h"
#include <cstdio>
#include <hip/hip_runtime.h>
#include "checks.h"

bool ready() { return is_idle() && !failed(hipGetLastError()); }

int main() { printf("%d\n", ready()); }
