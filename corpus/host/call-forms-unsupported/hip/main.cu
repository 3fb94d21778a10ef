#include "hipify_support/runtime_calls.h"
#include <hip/hip_runtime.h>

void connect(hipGraph_t graph, hipGraphNode_t* from, hipGraphNode_t* to, hipGraphEdgeData* data) {
  hipGraphAddDependencies(graph, from, to, data, 1);
}

void open(hipCtx_t* context, hipify::ctxCreateParams* options) { hipCtxCreate(context, options, 0, 0); }
