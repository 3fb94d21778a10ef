#include <cstdio>

#define ADD(p, v) atomicAdd(p, v)
#define ADD_TWICE(p, v) do { atomicAdd(p, v); atomicAdd(p, v); } while (0)

template <class T>
__device__ void accumulate(T* total, T value) {
  if (value > 0) atomicAdd(total, value);
}

__device__ float previous(float* total) { return atomicAdd(total, 1.0f); }

__global__ void sum(float* out) {
  __shared__ float partial;
  int* count = reinterpret_cast<int*>(out + 7);
  atomicAdd(&out[0], 0.5f);
  (void)atomicAdd(out + 1, 2);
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
  cudaMalloc(&data, 8 * sizeof(float));
  cudaMemset(data, 0, 8 * sizeof(float));
  sum<<<1, 32>>>(data);
  float result[8];
  cudaMemcpy(result, data, sizeof result, cudaMemcpyDeviceToHost);
  for (float value : result) printf("%a\n", value);
}
