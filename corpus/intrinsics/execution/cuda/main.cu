#include <cstdio>
#include <cuda_pipeline_primitives.h>

__global__ void stage(int* out) {
  __shared__ __align__(16) int tile[4];
  out[0] = 5, out[1] = 6;
  __threadfence();
  __pipeline_memcpy_async(tile, out, 16, 12);
  __pipeline_commit();
  __pipeline_wait_prior(0);
  __nanosleep(200);
  if (!__isShared(tile) || !__isGlobal(out)) __trap();
  unsigned offset = __cvta_generic_to_shared(tile);
  out[2] = *static_cast<int*>(__cvta_shared_to_generic(offset)), out[3] = tile[1];
}

int main() {
  int* data;
  cudaMalloc(&data, 4 * sizeof(int));
  cudaMemset(data, 0, 4 * sizeof(int));
  stage<<<1, 1>>>(data);
  int result[4];
  cudaMemcpy(result, data, sizeof result, cudaMemcpyDeviceToHost);
  for (int value : result) printf("%d\n", value);
}
