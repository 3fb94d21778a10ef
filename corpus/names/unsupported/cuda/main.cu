#include <cuda_runtime.h>
#include <nvml.h>

void branch(cudaGraph_t graph) {
  cudaGraphConditionalHandle handle;
  cudaGraphConditionalHandleCreate(&handle, graph);  // hipify: ignore[unsupported-name]
#if CUDART_VERSION >= 99000
  cudaGraphConditionalHandleCreate(&handle, graph);
#endif
}
