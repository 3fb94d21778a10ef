// The parameters of graph nodes, with their members in CUDA's order, and the calls that take them.
// HIP sorts the members by name, so a list of values would fill the wrong ones. They serve C as well as C++.
#ifndef HIPIFY_NODE_PARAMS_H
#define HIPIFY_NODE_PARAMS_H
#include "platform.h"
#if defined(__HIPCC__) || defined(__HIP_PLATFORM_AMD__)

#include <hip/hip_runtime_api.h>

typedef struct hipifyKernelNodeParams {
  void* func;
  dim3 gridDim, blockDim;
  unsigned sharedMemBytes;
  void **kernelParams, **extra;
} hipifyKernelNodeParams;

typedef struct hipifyDrvKernelNodeParams {
  hipFunction_t func;
  unsigned gridDimX, gridDimY, gridDimZ, blockDimX, blockDimY, blockDimZ, sharedMemBytes;
  void **kernelParams, **extra;
  void* kern;  // HIP launches only by `func`.
  hipCtx_t ctx;
} hipifyDrvKernelNodeParams;

typedef struct hipifyMemsetParams {
  void* dst;
  size_t pitch;
  unsigned value, elementSize;
  size_t width, height;
} hipifyMemsetParams;

typedef struct hipifyGraphInstantiateParams {
  unsigned long long flags;
  hipStream_t uploadStream;
  hipGraphNode_t errNode_out;
  hipGraphInstantiateResult result_out;
} hipifyGraphInstantiateParams;

// Each of these lists the members as PAIR(ours, HIP's), for copying either way.
#define HIPIFY_LAUNCH_MEMBERS(PAIR) \
  PAIR(sharedMemBytes, sharedMemBytes) PAIR(kernelParams, kernelParams) PAIR(extra, extra)
#define HIPIFY_KERNEL_MEMBERS(PAIR) \
  PAIR(func, func) PAIR(gridDim, gridDim) PAIR(blockDim, blockDim) HIPIFY_LAUNCH_MEMBERS(PAIR)
#define HIPIFY_DRV_KERNEL_MEMBERS(PAIR)                                                              \
  PAIR(func, func) PAIR(gridDimX, gridDim.x) PAIR(gridDimY, gridDim.y) PAIR(gridDimZ, gridDim.z)     \
  PAIR(blockDimX, blockDim.x) PAIR(blockDimY, blockDim.y) PAIR(blockDimZ, blockDim.z)                \
  HIPIFY_LAUNCH_MEMBERS(PAIR)
#define HIPIFY_MEMSET_MEMBERS(PAIR) \
  PAIR(dst, dst) PAIR(pitch, pitch) PAIR(value, value) PAIR(elementSize, elementSize) PAIR(width, width) PAIR(height, height)
#define HIPIFY_TO_HIP(our, their) theirs->their = ours->our;
#define HIPIFY_FROM_HIP(our, their) ours->our = (__typeof__(ours->our))theirs.their;

// Defines PREFIXAddKINDNode, PREFIXKINDNodeSetParams, PREFIXExecKINDNodeSetParams and PREFIXKINDNodeGetParams.
#define HIPIFY_NODE_CALLS(PREFIX, KIND, Ours, Theirs, MEMBERS)                                                    \
  static inline const Theirs* Ours##ToHip(const Ours* ours, Theirs* theirs) {                                     \
    if (!ours) return NULL;                                                                                       \
    MEMBERS(HIPIFY_TO_HIP)                                                                                        \
    return theirs;                                                                                                \
  }                                                                                                               \
  static inline hipError_t PREFIX##Add##KIND##Node(hipGraphNode_t* node, hipGraph_t graph,                        \
                                                   const hipGraphNode_t* after, size_t count, const Ours* ours) { \
    Theirs theirs;                                                                                                \
    return hipGraphAdd##KIND##Node(node, graph, after, count, Ours##ToHip(ours, &theirs));                        \
  }                                                                                                               \
  static inline hipError_t PREFIX##KIND##NodeSetParams(hipGraphNode_t node, const Ours* ours) {                   \
    Theirs theirs;                                                                                                \
    return hipGraph##KIND##NodeSetParams(node, Ours##ToHip(ours, &theirs));                                       \
  }                                                                                                               \
  static inline hipError_t PREFIX##Exec##KIND##NodeSetParams(hipGraphExec_t built, hipGraphNode_t node,           \
                                                             const Ours* ours) {                                  \
    Theirs theirs;                                                                                                \
    return hipGraphExec##KIND##NodeSetParams(built, node, Ours##ToHip(ours, &theirs));                            \
  }                                                                                                               \
  static inline hipError_t PREFIX##KIND##NodeGetParams(hipGraphNode_t node, Ours* ours) {                         \
    Theirs theirs;                                                                                                \
    const hipError_t status = hipGraph##KIND##NodeGetParams(node, ours ? &theirs : NULL);                         \
    if (status != hipSuccess) return status;                                                                      \
    __builtin_memset((void*)ours, 0, sizeof *ours);                                                               \
    MEMBERS(HIPIFY_FROM_HIP)                                                                                      \
    return status;                                                                                                \
  }

HIPIFY_NODE_CALLS(hipifyGraph, Kernel, hipifyKernelNodeParams, hipKernelNodeParams, HIPIFY_KERNEL_MEMBERS)
HIPIFY_NODE_CALLS(hipifyDrvGraph, Kernel, hipifyDrvKernelNodeParams, hipKernelNodeParams, HIPIFY_DRV_KERNEL_MEMBERS)
HIPIFY_NODE_CALLS(hipifyGraph, Memset, hipifyMemsetParams, hipMemsetParams, HIPIFY_MEMSET_MEMBERS)

// HIP's own forms of these two ignore the context as well, and take another struct in ROCm 6 than in 7.
static inline hipError_t hipifyDrvGraphAddMemsetNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                                     size_t count, const hipifyMemsetParams* ours, hipCtx_t context) {
  (void)context;
  return hipifyGraphAddMemsetNode(node, graph, after, count, ours);
}

static inline hipError_t hipifyDrvGraphExecMemsetNodeSetParams(hipGraphExec_t built, hipGraphNode_t node,
                                                               const hipifyMemsetParams* ours, hipCtx_t context) {
  (void)context;
  return hipifyGraphExecMemsetNodeSetParams(built, node, ours);
}

static inline hipError_t hipifyGraphInstantiateWithParams(hipGraphExec_t* built, hipGraph_t graph,
                                                          hipifyGraphInstantiateParams* ours) {
  if (!ours) return hipGraphInstantiateWithParams(built, graph, NULL);
  hipGraphInstantiateParams theirs;
  theirs.flags = ours->flags;
  theirs.uploadStream = ours->uploadStream;
  theirs.errNode_out = NULL;
  theirs.result_out = hipGraphInstantiateError;
  const hipError_t status = hipGraphInstantiateWithParams(built, graph, &theirs);
  ours->errNode_out = theirs.errNode_out;
  ours->result_out = status == hipSuccess ? hipGraphInstantiateSuccess : theirs.result_out;
  return status;
}

#endif
#endif
