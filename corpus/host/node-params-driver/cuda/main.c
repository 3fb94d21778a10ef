#include <cuda.h>

CUresult build(CUgraph graph, CUgraphExec built, CUcontext context, CUfunction kernel, CUdeviceptr data) {
  CUgraphNode clear, launch;
  CUDA_MEMSET_NODE_PARAMS fill = {data, 0, 7, 4, 256, 1};
  cuGraphAddMemsetNode(&clear, graph, NULL, 0, &fill, context);
  fill.value = 1;
  cuGraphMemsetNodeSetParams(clear, &fill);
  cuGraphExecMemsetNodeSetParams(built, clear, &fill, context);

  void* arguments[] = {&data};
  CUDA_KERNEL_NODE_PARAMS options = {kernel, 1, 1, 1, 256, 1, 1, 0, arguments, NULL};
  options.gridDimX = 2;
  return cuGraphAddKernelNode(&launch, graph, &clear, 1, &options);
}
