#include "hipify_support/versions.h"
#include <hip/hip_runtime.h>
#include "hipify_support/nvml_queries.h"

void branch(hipGraph_t graph) {
  cudaGraphConditionalHandle handle;
  cudaGraphConditionalHandleCreate(&handle, graph);  // hipify: ignore[unsupported-name]
#if HIPIFY_CUDART_VERSION >= 99000
  cudaGraphConditionalHandleCreate(&handle, graph);
#endif
}
