#include <cuda.h>

void connect(cudaGraph_t graph, cudaGraphNode_t* from, cudaGraphNode_t* to, cudaGraphEdgeData* data) {
  cudaGraphAddDependencies(graph, from, to, data, 1);
}

void open(CUcontext* context, CUctxCreateParams* options) { cuCtxCreate(context, options, 0, 0); }
