#include <cassert>
#include <cstdio>
#include <cuda_runtime.h>

constexpr cudaMemsetParams clear_row = {nullptr, 0, 7, 4, 256, 1};
static_assert(clear_row.value == 7 && clear_row.elementSize == 4, "");
static_assert(clear_row.width == 256 && clear_row.height == 1, "");

__global__ void scale(int* data) { data[threadIdx.x] *= 2; }

cudaError_t build(cudaGraph_t graph, cudaGraphExec_t* built, int* data, cudaStream_t stream) {
  cudaGraphNode_t clear, launch;
  cudaMemsetParams fill = clear_row;
  fill.dst = data;
  cudaGraphAddMemsetNode(&clear, graph, nullptr, 0, &fill);

  void* arguments[] = {&data};
  struct cudaKernelNodeParams kernel = {(void*)scale, dim3(1), dim3(256), 0, arguments, nullptr};
  cudaGraphAddKernelNode(&launch, graph, &clear, 1, &kernel);
  cudaGraphKernelNodeGetParams(launch, &kernel);
  assert(kernel.gridDim.x == 1 && kernel.blockDim.x == 256);

  cudaGraphInstantiateParams options = {cudaGraphInstantiateFlagUpload, stream};
  return cudaGraphInstantiateWithParams(built, graph, &options);
}

// This one is a member of HIP's unions, so it stays HIP's and is reported.
cudaAccessPolicyWindow window;

int main() {
  int* data;
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t built;
  cudaMallocManaged(&data, 256 * sizeof *data);
  cudaStreamCreate(&stream);
  cudaGraphCreate(&graph, 0);
  assert(build(graph, &built, data, stream) == cudaSuccess);
  cudaGraphLaunch(built, stream);
  cudaStreamSynchronize(stream);
  printf("%d %d\n", data[0], data[255]);
}
