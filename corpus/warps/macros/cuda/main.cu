#define __shfl_up(value, delta) __shfl_up_sync(0xffffffff, value, delta)
#define SHUFFLE(direction, ...) __shfl_##direction##_sync(0xffffffff, __VA_ARGS__)
#define MASKED(call, ...) call##_sync(0xffffffff, __VA_ARGS__)

__global__ void mix(int* values, bool __all) {
  // __shfl_sync in a comment stays.
  if (__all) *values = __shfl_up(*values, 1) + SHUFFLE(down, *values, 1) + MASKED(__ballot, *values);
}
