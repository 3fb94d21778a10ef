#include "hipify_support/nv_atomic.h"
#include "hip/hip_runtime.h"
#include <cstdio>

__global__ void publish(unsigned* data, unsigned* flag) {
  __nv_atomic_add(data, 2u, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  __nv_atomic_thread_fence(__NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_SYSTEM);
  __nv_atomic_store_n(flag, 1u, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_SYSTEM);
  unsigned seen = __nv_atomic_load_n(flag, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_BLOCK);
  __nv_atomic_exchange(data + 1, &seen, data + 2, __NV_ATOMIC_ACQ_REL, __NV_THREAD_SCOPE_DEVICE);
}

int main() {
  unsigned* out;
  hipMallocManaged(&out, 4 * sizeof *out);
  for (int i = 0; i < 4; ++i) out[i] = 10 * i;
  publish<<<1, 1>>>(out, out + 3);
  hipDeviceSynchronize();
  for (int i = 0; i < 4; ++i) printf("%u\n", out[i]);
}
