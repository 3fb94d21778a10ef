// CUDA's forms of a call as overloads of HIP's function, for a macro that serves several calls and so cannot name ours.
// Only forms with more or fewer arguments than HIP's can stand beside it.
#ifndef HIPIFY_GLOBAL_CALLS_H
#define HIPIFY_GLOBAL_CALLS_H
#include "platform.h"
#if defined(__cplusplus) && (defined(__HIPCC__) || defined(__HIP_PLATFORM_AMD__))

#include "graph_calls.h"
#include "runtime_calls.h"

extern "C++" {
using hipify::hipCtxCreate;
using hipify::hipEventCreate;
using hipify::hipGraphAddDependencies;
using hipify::hipGraphAddNode;
using hipify::hipGraphExecUpdate;
using hipify::hipGraphGetEdges;
using hipify::hipGraphInstantiate;
using hipify::hipGraphInstantiateWithFlags;
using hipify::hipGraphNodeGetDependencies;
using hipify::hipGraphNodeGetDependentNodes;
using hipify::hipGraphRemoveDependencies;
using hipify::hipMalloc3DArray;
using hipify::hipMemcpy2DArrayToArray;
using hipify::hipSignalExternalSemaphoresAsync;
using hipify::hipStreamUpdateCaptureDependencies;
using hipify::hipWaitExternalSemaphoresAsync;
}

#endif
#endif
