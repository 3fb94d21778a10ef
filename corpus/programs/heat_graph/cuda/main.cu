#include <cuda_profiler_api.h>
#include <cstdio>
#include <memory>
#include <stdexcept>
#include <type_traits>
#include <vector>

#define CUDA_TRY(name, ...)                                                            \
  if (const auto status = cuda##name(__VA_ARGS__); status != cudaSuccess) {            \
    throw std::runtime_error(std::string(#name ": ") + cudaGetErrorString(status));    \
  }

struct StreamDeleter {
  void operator()(CUstream_st* stream) const { cudaStreamDestroy(stream); }
};
using Stream = std::unique_ptr<CUstream_st, StreamDeleter>;
constexpr int N = 8;

__device__ double& cell(cudaPitchedPtr p, int x, int y, int z) {
  return reinterpret_cast<double*>(static_cast<char*>(p.ptr) + ((z & N - 1) * p.ysize + (y & N - 1)) * p.pitch)[x & N - 1];
}

__global__ void diffuse(cudaPitchedPtr to, const __grid_constant__ cudaPitchedPtr from, int z0, double rate) {
  const int x = threadIdx.x, y = threadIdx.y, z = z0 + blockIdx.z;
  const double around = cell(from, x - 1, y, z) + cell(from, x + 1, y, z) + cell(from, x, y - 1, z) + cell(from, x, y + 1, z) +
                        cell(from, x, y, z - 1) + cell(from, x, y, z + 1);
  cell(to, x, y, z) = __fma_rn(rate, around - 6 * cell(from, x, y, z), cell(from, x, y, z));
}

static void CUDART_CB count_step(void* steps) { ++*static_cast<int*>(steps); }

static Stream make_stream(int priority) {
  cudaStream_t stream;
  CUDA_TRY(StreamCreateWithPriority, &stream, cudaStreamNonBlocking, priority);
  return Stream(stream);
}

int main() {
  int least, greatest, steps = 0;
  CUDA_TRY(DeviceGetStreamPriorityRange, &least, &greatest);
  Stream bulk = make_stream(least), halo = make_stream(greatest);
  cudaEvent_t fork, join;
  CUDA_TRY(EventCreateWithFlags, &fork, cudaEventDisableTiming);
  CUDA_TRY(EventCreate, &join, cudaEventDisableTiming);
  const cudaExtent extent = make_cudaExtent(N * sizeof(double), N, N);
  cudaPitchedPtr field[2];
  for (auto& f : field) CUDA_TRY(Malloc3D, &f, extent);
  std::vector<double> host(N * N * N);
  host[(3 * N + 3) * N + 3] = 4096;
  cudaMemcpy3DParms copy = {0};
  copy.srcPtr = make_cudaPitchedPtr(host.data(), N * sizeof(double), N, N);
  copy.dstPtr = field[0];
  copy.extent = extent;
  copy.kind = cudaMemcpyHostToDevice;
  CUDA_TRY(Memcpy3D, &copy);
  CUDA_TRY(DeviceSynchronize);

  cudaProfilerStart();
  cudaGraphExec_t exec = nullptr;
  for (double rate : {0.125, 0.0625}) {
    cudaGraph_t graph;
    CUDA_TRY(StreamBeginCapture, bulk.get(), cudaStreamCaptureModeThreadLocal);
    for (int i = 0; i < 2; i++) {
      cudaEventRecord(fork, bulk.get());
      cudaStreamWaitEvent(halo.get(), fork);
      diffuse<<<dim3(1, 1, 2), dim3(N, N), 0, halo.get()>>>(field[1 - i], field[i], -1, rate);
      diffuse<<<dim3(1, 1, N - 2), dim3(N, N), 0, bulk.get()>>>(field[1 - i], field[i], 1, rate);
      cudaEventRecord(join, halo.get());
      cudaStreamWaitEvent(bulk.get(), join, cudaEventWaitDefault);
    }
    cudaLaunchHostFunc(bulk.get(), count_step, &steps);
    CUDA_TRY(StreamEndCapture, bulk.get(), &graph);
    if (exec) {
#if CUDART_VERSION >= 12000
      cudaGraphExecUpdateResultInfo info;
      CUDA_TRY(GraphExecUpdate, exec, graph, &info);
#else
      cudaGraphNode_t node;
      cudaGraphExecUpdateResult result;
      CUDA_TRY(GraphExecUpdate, exec, graph, &node, &result);
#endif
    } else {
      cudaGraphInstantiate(&exec, graph, 0);
    }
    for (int i = 0; i < 2; i++) CUDA_TRY(GraphLaunch, exec, bulk.get());
    CUDA_TRY(StreamSynchronize, bulk.get());
    cudaGraphDestroy(graph);
  }
  cudaProfilerStop();
  std::swap(copy.srcPtr, copy.dstPtr);
  copy.kind = cudaMemcpyDeviceToHost;
  CUDA_TRY(Memcpy3D, &copy);
  std::printf("%d replays\n", steps);
  for (int z = 0; z < N; z++) std::printf("%.6f\n", host[(z * N + 3) * N + 3]);
}
