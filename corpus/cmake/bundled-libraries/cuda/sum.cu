#include <thrust/version.h>

#include "gpu/cub/thread/thread_operators.cuh"

static_assert(__cplusplus >= 201703L && THRUST_VERSION >= 200000, "the copies are in use");

__global__ void add(int* x) { x[0] = cub::Sum()(x[0], x[1]); }

int main() {}
