#include <stdio.h>
#include <cuda.h>
#include <cuda_runtime_api.h>

void prepare(void** pinned, CUcontext* context, cudaGraphExec_t* built, cudaGraph_t graph) {
  cudaMallocHost(pinned, 64);
  cuCtxCreate(context, NULL, 0, 0);
  cudaGraphInstantiate(built, graph, 0);
}

CUdeviceptr second_half(CUdeviceptr base, size_t size) { return base + size / 2; }

int main(void) {
  void* pinned = NULL;
  CUcontext context = NULL;
  cudaGraphExec_t built = NULL;
  cudaGraph_t graph;
  cuInit(0);
  cudaGraphCreate(&graph, 0);
  prepare(&pinned, &context, &built, graph);
  printf("%d %d %d\n", pinned != NULL, context != NULL, built != NULL);
  CUdeviceptr far = (CUdeviceptr)0x7654fffffff0ull;
  printf("%llx\n", (unsigned long long)second_half(far, 64));
  return 0;
}
