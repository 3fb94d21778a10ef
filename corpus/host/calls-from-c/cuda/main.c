#include <cuda.h>
#include <cuda_runtime_api.h>

void prepare(void** pinned, CUcontext* context, cudaGraphExec_t* built, cudaGraph_t graph) {
  cudaMallocHost(pinned, 64);
  cuCtxCreate(context, NULL, 0, 0);
  cudaGraphInstantiate(built, graph, 0);
}

CUdeviceptr second_half(CUdeviceptr base, size_t size) { return base + size / 2; }
