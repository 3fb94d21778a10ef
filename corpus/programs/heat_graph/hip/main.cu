#include "hipify_support/calling_conventions.h"
#include "hipify_support/global_calls.h"
#include "hipify_support/graph_calls.h"
#include "hipify_support/profiler_calls.h"
#include "hipify_support/versions.h"
#include "hip/hip_runtime.h"
#include <hip/hip_runtime_api.h>
#include <cstdio>
#include <memory>
#include <stdexcept>
#include <type_traits>
#include <vector>

#define CUDA_TRY(name, ...)                                                            \
  if (const auto status = hip##name(__VA_ARGS__); status != hipSuccess) {            \
    throw std::runtime_error(std::string(#name ": ") + hipGetErrorString(status));    \
  }

struct StreamDeleter {
  void operator()(ihipStream_t* stream) const { hipStreamDestroy(stream); }
};
using Stream = std::unique_ptr<ihipStream_t, StreamDeleter>;
constexpr int N = 8;

__device__ double& cell(hipPitchedPtr p, int x, int y, int z) {
  return reinterpret_cast<double*>(static_cast<char*>(p.ptr) + ((z & N - 1) * p.ysize + (y & N - 1)) * p.pitch)[x & N - 1];
}

__global__ void diffuse(hipPitchedPtr to, const hipPitchedPtr from, int z0, double rate) {
  const int x = threadIdx.x, y = threadIdx.y, z = z0 + blockIdx.z;
  const double around = cell(from, x - 1, y, z) + cell(from, x + 1, y, z) + cell(from, x, y - 1, z) + cell(from, x, y + 1, z) +
                        cell(from, x, y, z - 1) + cell(from, x, y, z + 1);
  cell(to, x, y, z) = __fma_rn(rate, around - 6 * cell(from, x, y, z), cell(from, x, y, z));
}

static void CUDART_CB count_step(void* steps) { ++*static_cast<int*>(steps); }

static Stream make_stream(int priority) {
  hipStream_t stream;
  CUDA_TRY(StreamCreateWithPriority, &stream, hipStreamNonBlocking, priority);
  return Stream(stream);
}

int main() {
  int least, greatest, steps = 0;
  CUDA_TRY(DeviceGetStreamPriorityRange, &least, &greatest);
  Stream bulk = make_stream(least), halo = make_stream(greatest);
  hipEvent_t fork, join;
  CUDA_TRY(EventCreateWithFlags, &fork, hipEventDisableTiming);
  CUDA_TRY(EventCreate, &join, hipEventDisableTiming);
  const hipExtent extent = make_hipExtent(N * sizeof(double), N, N);
  hipPitchedPtr field[2];
  for (auto& f : field) CUDA_TRY(Malloc3D, &f, extent);
  std::vector<double> host(N * N * N);
  host[(3 * N + 3) * N + 3] = 4096;
  hipMemcpy3DParms copy = {0};
  copy.srcPtr = make_hipPitchedPtr(host.data(), N * sizeof(double), N, N);
  copy.dstPtr = field[0];
  copy.extent = extent;
  copy.kind = hipMemcpyHostToDevice;
  CUDA_TRY(Memcpy3D, &copy);
  CUDA_TRY(DeviceSynchronize);

  hipify_hipProfilerStart();
  hipGraphExec_t exec = nullptr;
  for (double rate : {0.125, 0.0625}) {
    hipGraph_t graph;
    CUDA_TRY(StreamBeginCapture, bulk.get(), hipStreamCaptureModeThreadLocal);
    for (int i = 0; i < 2; i++) {
      hipEventRecord(fork, bulk.get());
      hipStreamWaitEvent(halo.get(), fork);
      diffuse<<<dim3(1, 1, 2), dim3(N, N), 0, halo.get()>>>(field[1 - i], field[i], -1, rate);
      diffuse<<<dim3(1, 1, N - 2), dim3(N, N), 0, bulk.get()>>>(field[1 - i], field[i], 1, rate);
      hipEventRecord(join, halo.get());
      hipStreamWaitEvent(bulk.get(), join, hipEventWaitDefault);
    }
    hipLaunchHostFunc(bulk.get(), count_step, &steps);
    CUDA_TRY(StreamEndCapture, bulk.get(), &graph);
    if (exec) {
#if HIPIFY_CUDART_VERSION >= 12000
      hipify::graphExecUpdateResultInfo info;
      CUDA_TRY(GraphExecUpdate, exec, graph, &info);
#else
      hipGraphNode_t node;
      hipGraphExecUpdateResult result;
      CUDA_TRY(GraphExecUpdate, exec, graph, &node, &result);
#endif
    } else {
      hipify::hipGraphInstantiate(&exec, graph, 0);
    }
    for (int i = 0; i < 2; i++) CUDA_TRY(GraphLaunch, exec, bulk.get());
    CUDA_TRY(StreamSynchronize, bulk.get());
    hipGraphDestroy(graph);
  }
  hipify_hipProfilerStop();
  std::swap(copy.srcPtr, copy.dstPtr);
  copy.kind = hipMemcpyDeviceToHost;
  CUDA_TRY(Memcpy3D, &copy);
  std::printf("%d replays\n", steps);
  for (int z = 0; z < N; z++) std::printf("%.6f\n", host[(z * N + 3) * N + 3]);
}
