#include "hipify_support/launch_attributes.h"
#include "hipify_support/node_params.h"
#include <cassert>
#include <cstdio>
#include <hip/hip_runtime.h>

constexpr hipifyMemsetParams clear_row = {nullptr, 0, 7, 4, 256, 1};
static_assert(clear_row.value == 7 && clear_row.elementSize == 4, "");
static_assert(clear_row.width == 256 && clear_row.height == 1, "");

__global__ void scale(int* data) { data[threadIdx.x] *= 2; }

hipError_t build(hipGraph_t graph, hipGraphExec_t* built, int* data, hipStream_t stream) {
  hipGraphNode_t clear, launch;
  hipifyMemsetParams fill = clear_row;
  fill.dst = data;
  hipifyGraphAddMemsetNode(&clear, graph, nullptr, 0, &fill);

  void* arguments[] = {&data};
  struct hipifyKernelNodeParams kernel = {(void*)scale, dim3(1), dim3(256), 0, arguments, nullptr};
  hipifyGraphAddKernelNode(&launch, graph, &clear, 1, &kernel);
  hipifyGraphKernelNodeGetParams(launch, &kernel);
  assert(kernel.gridDim.x == 1 && kernel.blockDim.x == 256);

  hipifyGraphInstantiateParams options = {hipGraphInstantiateFlagUpload, stream};
  return hipifyGraphInstantiateWithParams(built, graph, &options);
}

// This one is a member of HIP's unions, so it stays HIP's and is reported.
hipifyAccessPolicyWindow window;

int main() {
  int* data;
  hipStream_t stream;
  hipGraph_t graph;
  hipGraphExec_t built;
  hipMallocManaged(&data, 256 * sizeof *data);
  hipStreamCreate(&stream);
  hipGraphCreate(&graph, 0);
  assert(build(graph, &built, data, stream) == hipSuccess);
  hipGraphLaunch(built, stream);
  hipStreamSynchronize(stream);
  printf("%d %d\n", data[0], data[255]);
}
