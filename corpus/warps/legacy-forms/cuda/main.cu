#ifdef BEFORE_VOLTA
#define SHIFT(value, delta) __shfl_down(value, delta)
#define VOTES(vote) (__ballot(vote) + __any(vote) + __all(vote))

__device__ inline double __shfl_down(double value, unsigned delta, int width = 32) {
  const int high = __shfl_down(__double2hiint(value), delta, width);
  return __hiloint2double(high, __shfl_down(__double2loint(value), delta, width));
}
__device__ int others(int v) { return __shfl(v, 0) + __shfl_up(v, 1) + __shfl_xor(v, 1); }
#else
#define SHIFT(value, delta) __shfl_down_sync(0xffffffff, value, delta)
#define VOTES(vote) __ballot_sync(0xffffffff, vote)
#endif

__global__ void shift(double* values) { *values = SHIFT(*values, 1) + VOTES(*values > 0); }
