// Records what an NVIDIA GPU returns for each probe:
//   nvcc -arch=sm_90 record.cu -o record && ./record | xz -9e > recorded.txt.xz
#include <stdlib.h>

#include <cub/util_ptx.cuh>
#include <cuda/atomic>

typedef cuda::atomic_ref<unsigned, cuda::thread_scope_block> Counter;

// CUDA 13 has dropped these, so they are recorded through what they stood for.
#define __shfl(...) __shfl_sync(__activemask(), __VA_ARGS__)
#define __shfl_up(...) __shfl_up_sync(__activemask(), __VA_ARGS__)
#define __shfl_down(...) __shfl_down_sync(__activemask(), __VA_ARGS__)
#define __shfl_xor(...) __shfl_xor_sync(__activemask(), __VA_ARGS__)
#define __ballot(vote) __ballot_sync(__activemask(), vote)
#define __any(vote) __any_sync(__activemask(), vote)
#define __all(vote) __all_sync(__activemask(), vote)
#define REGISTER(name, ptx)                     \
  __device__ unsigned name() {                  \
    unsigned value;                             \
    asm("mov.u32 %0, %%" ptx ";" : "=r"(value)); \
    return value;                               \
  }
namespace cub {
REGISTER(LaneId, "laneid")
REGISTER(LaneMaskLt, "lanemask_lt")
REGISTER(LaneMaskLe, "lanemask_le")
REGISTER(LaneMaskGt, "lanemask_gt")
REGISTER(LaneMaskGe, "lanemask_ge")
}  // namespace cub

#include "probes.cuh"

static void check(cudaError_t status, const char* what) {
  if (status == cudaSuccess) return;
  fprintf(stderr, "%s: %s\n", what, cudaGetErrorString(status));
  exit(1);
}

int main() {
  cudaDeviceProp device;
  Input* device_inputs;
  Word* device_results;
  check(cudaGetDeviceProperties(&device, 0), "device");
  check(cudaMalloc(&device_inputs, MOST_THREADS * sizeof(Input)), "inputs");
  check(cudaMalloc(&device_results, MOST_THREADS * sizeof(Word)), "results");
  printf("# %s, nvcc %d.%d\n", device.name, __CUDACC_VER_MAJOR__, __CUDACC_VER_MINOR__);
  print_results(ALL_PROBES, "", [&](const Probe& probe, const Scenario& scenario, Input* inputs, Word* results) {
    check(cudaMemcpy(device_inputs, inputs, MOST_THREADS * sizeof(Input), cudaMemcpyDefault), probe.name);
    probe.kernel<<<1, dim3(scenario.x, scenario.y, scenario.z)>>>(device_inputs, device_results);
    check(cudaGetLastError(), probe.name);
    check(cudaMemcpy(results, device_results, MOST_THREADS * sizeof(Word), cudaMemcpyDefault), probe.name);
  });
}
