#include "hipify_support/execution.h"
#include "hip/hip_runtime.h"
#include <cstdio>
#include "hipify_support/pipeline.h"

__global__ void stage(int* out) {
  __shared__ __align__(16) int tile[4];
  out[0] = 5, out[1] = 6;
  __threadfence();
  hipify::pipeline_memcpy_async(tile, out, 16, 12);
  hipify::pipeline_commit();
  hipify::pipeline_wait_prior(0);
  hipify::nanosleep(200);
  if (!hipify::isShared(tile) || !hipify::isGlobal(out)) hipify::trap();
  unsigned offset = hipify::cvta_generic_to_shared(tile);
  out[2] = *static_cast<int*>(hipify::cvta_shared_to_generic(offset)), out[3] = tile[1];
}

int main() {
  int* data;
  hipMalloc(&data, 4 * sizeof(int));
  hipMemset(data, 0, 4 * sizeof(int));
  stage<<<1, 1>>>(data);
  int result[4];
  hipMemcpy(result, data, sizeof result, hipMemcpyDeviceToHost);
  for (int value : result) printf("%d\n", value);
}
