// Runs the kernels of probes.py. Each job on stdin is answered on stdout with what its three warps wrote.
// On a GPU with 64 lanes the first two share a wavefront, and the third has one to itself.
#include <cuda_runtime.h>

#include <cstdio>

constexpr int WARPS = 3, BYTES = 2048;

struct alignas(32) Inputs {
  char a[BYTES], b[BYTES], c[BYTES];
};
// The last three are for the elements of fragments.
struct alignas(32) Outputs {
  char d[BYTES], of_a[BYTES / 2], of_b[BYTES / 2], of_d[BYTES / 2];
};
typedef void Kernel(const Inputs*, Outputs*, unsigned taking_part);

#define PROBE(name) __global__ void name(const Inputs* inputs, Outputs* outputs, unsigned taking_part)
#define IN inputs[threadIdx.x / 32]
#define OUT outputs[threadIdx.x / 32]
#define TAKES_PART (taking_part >> threadIdx.x / 32 & 1)

template <class T, int N>
__device__ void take(T (&registers)[N], const char* from) {
  for (int i = 0; i < N; ++i) registers[i] = reinterpret_cast<const T*>(from)[threadIdx.x % 32 * N + i];
}

template <class T, int N>
__device__ void give(char* to, const T (&registers)[N]) {
  for (int i = 0; i < N; ++i) reinterpret_cast<T*>(to)[threadIdx.x % 32 * N + i] = registers[i];
}

inline int serve(Kernel* const* kernels) {
  static Inputs given[WARPS];
  static Outputs written[WARPS];
  Inputs* inputs;
  Outputs* outputs;
  cudaMalloc(&inputs, sizeof given);
  cudaMalloc(&outputs, sizeof written);
  for (unsigned job[2]; fread(job, sizeof job, 1, stdin) && fread(given, sizeof given, 1, stdin);) {
    cudaMemcpy(inputs, given, sizeof given, cudaMemcpyHostToDevice);
    cudaMemset(outputs, 0, sizeof written);
    kernels[job[0]]<<<1, 32 * WARPS>>>(inputs, outputs, job[1]);
    if (cudaMemcpy(written, outputs, sizeof written, cudaMemcpyDeviceToHost) != cudaSuccess) return 1;
    fwrite(written, sizeof written, 1, stdout);
  }
  return 0;
}
