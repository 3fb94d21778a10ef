// CUDA 12's and 13's forms of the graph calls. HIP keeps those of CUDA 11.
#ifndef HIPIFY_GRAPH_CALLS_H
#define HIPIFY_GRAPH_CALLS_H
#include "platform.h"
#if defined(__cplusplus) && (defined(__HIPCC__) || defined(__HIP_PLATFORM_AMD__))

#include <hip/hip_runtime.h>

extern "C++" {
namespace hipify {

// HIP's edges carry no data, so only a null pointer converts to this.
typedef decltype(nullptr) no_edge_data;

struct graphExecUpdateResultInfo {
  hipGraphExecUpdateResult result;
  hipGraphNode_t errorNode;
  hipGraphNode_t errorFromNode;  // HIP does not say, so it is null.
};

inline hipError_t hipGraphExecUpdate(hipGraphExec_t built, hipGraph_t graph, graphExecUpdateResultInfo* info) {
  *info = {};
  return ::hipGraphExecUpdate(built, graph, &info->errorNode, &info->result);
}

inline hipError_t hipGraphInstantiate(hipGraphExec_t* built, hipGraph_t graph, unsigned long long flags = 0) {
  return ::hipGraphInstantiateWithFlags(built, graph, flags);
}

inline hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t* built, hipGraph_t graph) {
  return ::hipGraphInstantiateWithFlags(built, graph, 0);
}

inline hipError_t hipGraphAddDependencies(hipGraph_t graph, const hipGraphNode_t* from, const hipGraphNode_t* to,
                                          no_edge_data, size_t count) {
  return ::hipGraphAddDependencies(graph, from, to, count);
}

inline hipError_t hipGraphRemoveDependencies(hipGraph_t graph, const hipGraphNode_t* from, const hipGraphNode_t* to,
                                             no_edge_data, size_t count) {
  return ::hipGraphRemoveDependencies(graph, from, to, count);
}

inline hipError_t hipGraphGetEdges(hipGraph_t graph, hipGraphNode_t* from, hipGraphNode_t* to, no_edge_data,
                                   size_t* count) {
  return ::hipGraphGetEdges(graph, from, to, count);
}

inline hipError_t hipGraphNodeGetDependencies(hipGraphNode_t node, hipGraphNode_t* found, no_edge_data, size_t* count) {
  return ::hipGraphNodeGetDependencies(node, found, count);
}

inline hipError_t hipGraphNodeGetDependentNodes(hipGraphNode_t node, hipGraphNode_t* found, no_edge_data, size_t* count) {
  return ::hipGraphNodeGetDependentNodes(node, found, count);
}

inline hipError_t hipGraphAddNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, no_edge_data,
                                  size_t count, hipGraphNodeParams* options) {
  return ::hipGraphAddNode(node, graph, after, count, options);
}

inline hipError_t hipStreamUpdateCaptureDependencies(hipStream_t stream, hipGraphNode_t* after, no_edge_data,
                                                     size_t count, unsigned flags) {
  return ::hipStreamUpdateCaptureDependencies(stream, after, count, flags);
}

inline hipError_t hipStreamGetCaptureInfo(hipStream_t stream, hipStreamCaptureStatus* status,
                                          unsigned long long* id = nullptr, hipGraph_t* graph = nullptr,
                                          const hipGraphNode_t** after = nullptr, size_t* count = nullptr) {
  return ::hipStreamGetCaptureInfo_v2(stream, status, id, graph, after, count);
}

inline hipError_t hipStreamGetCaptureInfo(hipStream_t stream, hipStreamCaptureStatus* status, unsigned long long* id,
                                          hipGraph_t* graph, const hipGraphNode_t** after, no_edge_data,
                                          size_t* count) {
  return ::hipStreamGetCaptureInfo_v2(stream, status, id, graph, after, count);
}

}  // namespace hipify
}

#endif
#endif
