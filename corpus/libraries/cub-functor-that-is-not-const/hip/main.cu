#include "hipify_support/const_functor.h"
#include "hipify_support/cub_algorithms.h"
#include "hip/hip_runtime.h"
#include <hipcub/hipcub.hpp>

struct Louder {
  __device__ float operator()(float a, float b) { return fabsf(a) > fabsf(b) ? a : b; }
};

hipError_t peak(void* scratch, size_t& bytes, const float* in, float* out, int count) {
  return hipcub::DeviceReduce::Reduce(scratch, bytes, in, out, count, hipify::const_callable(Louder()), 0.0f);
}
