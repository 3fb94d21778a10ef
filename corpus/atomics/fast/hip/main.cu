#include "hipify_support/atomic_fast.h"
#include "hip/hip_runtime.h"
#include <cstdio>

#define ADD(p, v) atomicAdd(p, v)
#define ADD_TWICE(p, v) do { hipify::atomic_add_no_return(p, v); hipify::atomic_add_no_return(p, v); } while (0)

template <class T>
__device__ void accumulate(T* total, T value) {
  if (value > 0) hipify::atomic_add_no_return(total, value);
}

__device__ float previous(float* total) { return atomicAdd(total, 1.0f); }

__global__ void sum(float* out) {
  __shared__ float partial;
  int* count = reinterpret_cast<int*>(out + 7);
  hipify::atomic_add_no_return(&out[0], 0.5f);
  (void)hipify::atomic_add_no_return(out + 1, 2);
  ADD_TWICE(out + 2, 1.0f);
  accumulate(out + 3, 1.0f);
  accumulate(count, 1 << 24);

  atomicAdd(count, 1);
  atomicAdd(&partial, 1.0f);
  float old = atomicAdd(out + 4, 1.0f) + ADD(out + 4, 1.0f) + previous(out + 4);
  if (atomicAdd(out + 5, 1.0f) < 0) out[6] = old;
  auto next = [&] { return atomicAdd(out + 5, 1.0f); };
  next();
}

int main() {
  float* data;
  hipMalloc(&data, 8 * sizeof(float));
  hipMemset(data, 0, 8 * sizeof(float));
  sum<<<1, 32>>>(data);
  float result[8];
  hipMemcpy(result, data, sizeof result, hipMemcpyDeviceToHost);
  for (float value : result) printf("%a\n", value);
}
