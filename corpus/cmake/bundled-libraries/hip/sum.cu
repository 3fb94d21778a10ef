#include "hip/hip_runtime.h"
#include <thrust/version.h>

#include "hipcub/hipcub.hpp"

static_assert(__cplusplus >= 201703L && THRUST_VERSION >= 200000, "the copies are in use");

__global__ void add(int* x) { x[0] = hipcub::Sum()(x[0], x[1]); }

int main() {}
