#include "hipify_support/node_params.h"
#include <hip/hip_runtime.h>

hipError_t build(hipGraph_t graph, hipGraphExec_t built, hipCtx_t context, hipFunction_t kernel, hipDeviceptr_t data) {
  hipGraphNode_t clear, launch;
  hipifyMemsetParams fill = {data, 0, 7, 4, 256, 1};
  hipifyDrvGraphAddMemsetNode(&clear, graph, NULL, 0, &fill, context);
  fill.value = 1;
  hipifyGraphMemsetNodeSetParams(clear, &fill);
  hipifyDrvGraphExecMemsetNodeSetParams(built, clear, &fill, context);

  void* arguments[] = {&data};
  hipifyDrvKernelNodeParams options = {kernel, 1, 1, 1, 256, 1, 1, 0, arguments, NULL};
  options.gridDimX = 2;
  return hipifyDrvGraphAddKernelNode(&launch, graph, &clear, 1, &options);
}
