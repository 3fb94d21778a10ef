// Prints what each probe returns, or each whose name starts with the argument. To record an NVIDIA GPU:
//   nvcc -arch=sm_90 -include dropped_from_cuda_13.cuh record.cu -o record && ./record | xz -9e > expected.txt.xz
#include <stdlib.h>

#include <cub/util_ptx.cuh>
#include <cuda/atomic>

typedef cuda::atomic_ref<unsigned, cuda::thread_scope_block> Counter;

#include "probes.cuh"

static void check(cudaError_t status, const char* what) {
  if (status == cudaSuccess) return;
  fprintf(stderr, "%s: %s\n", what, cudaGetErrorString(status));
  exit(1);
}

int main(int count, char** arguments) {
  cudaDeviceProp device;
  Input* device_inputs;
  Word* device_results;
  check(cudaGetDeviceProperties(&device, 0), "device");
  check(cudaMalloc(&device_inputs, MOST_THREADS * sizeof(Input)), "inputs");
  check(cudaMalloc(&device_results, MOST_THREADS * sizeof(Word)), "results");
  printf("# %s, nvcc %d.%d\n", device.name, __CUDACC_VER_MAJOR__, __CUDACC_VER_MINOR__);
  const char* prefix = count > 1 ? arguments[1] : "";
  print_results(ALL_PROBES, prefix, [&](const Probe& probe, const Scenario& scenario, Input* inputs, Word* results) {
    check(cudaMemcpy(device_inputs, inputs, MOST_THREADS * sizeof(Input), cudaMemcpyDefault), probe.name);
    probe.kernel<<<1, dim3(scenario.x, scenario.y, scenario.z)>>>(device_inputs, device_results);
    check(cudaGetLastError(), probe.name);
    check(cudaMemcpy(results, device_results, MOST_THREADS * sizeof(Word), cudaMemcpyDefault), probe.name);
  });
}
