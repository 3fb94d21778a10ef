// What the nodes of a graph do: adding each type, and reading and changing its parameters.
#include "runtime/graphs.h"

namespace runtime {
namespace {

using Node = hipGraphNode_t;

Operation operation_from(const hipKernelNodeParams& kernel) { return kernel_operation(kernel, current_device); }
Operation operation_from(const hipMemcpy3DParms& copy) { return copy_operation(copy); }
Operation operation_from(const hipMemsetParams& fill) { return fill_operation(fill); }
Operation operation_from(const hipHostNodeParams& host) { return host_operation(host); }
Operation operation_from(hipMemAllocNodeParams& allocation) { return allocation_operation(allocation); }

Operation operation_from(hipGraphNodeParams& node) {
  switch (node.type) {
    case hipGraphNodeTypeKernel: return operation_from(node.kernel);
    case hipGraphNodeTypeMemcpy: return operation_from(node.memcpy.copyParams);
    case hipGraphNodeTypeMemset: return operation_from(node.memset);
    case hipGraphNodeTypeHost: return operation_from(node.host);
    case hipGraphNodeTypeMemAlloc: return operation_from(node.alloc);
    case hipGraphNodeTypeMemFree: return free_operation(node.free.dptr);
    case hipGraphNodeTypeGraph: {
      std::shared_ptr<ihipGraph> child = clone(node.graph.graph);
      return {{.type = node.type, .graph = {child.get()}}, nullptr, child};
    }
    case hipGraphNodeTypeEventRecord: require(node.eventRecord.event); return {node};
    case hipGraphNodeTypeWaitEvent: require(node.eventWait.event); return {node};
    case hipGraphNodeTypeExtSemaphoreSignal:
    case hipGraphNodeTypeExtSemaphoreWait: fail(hipErrorNotSupported);
    default: fail(hipErrorInvalidValue);  // the empty type too
  }
}

template <class Parameters>
Operation operation_at(Parameters* parameters) {
  require(parameters);
  return operation_from(*parameters);
}

Operation operation_of(hipGraphNodeParams node) { return operation_from(node); }

void add_to(Node* node, hipGraph_t graph, const Node* after, size_t count, const Operation& operation) {
  require(node && (after || count == 0));
  *node = add_node(graph, {after, after + count}, operation);
}

void change(Node node, const Operation& operation) {
  require(node && node->type() == operation.parameters.type);
  node->operation = operation;
}

void change(hipGraphExec_t executable, Node original, const Operation& operation) {
  require(executable);
  change(find_in_clone(executable->graph.get(), original), operation);
}

}  // namespace

// The three functions that take the same parameters: for a new node, for a node, and for a node of an executable graph.
#define NODE_ADDER(name, operation, ...)                                                                      \
  hipError_t name(Node* node, hipGraph_t graph, const Node* after, size_t count __VA_OPT__(, ) __VA_ARGS__) { \
    return call([&] { add_to(node, graph, after, count, operation); });                                       \
  }
#define NODE_SETTER(name, operation, ...)          \
  hipError_t name(Node node, __VA_ARGS__) {        \
    return call([&] { change(node, operation); }); \
  }
#define EXECUTABLE_SETTER(name, operation, ...)                        \
  hipError_t name(hipGraphExec_t executable, Node node, __VA_ARGS__) { \
    return call([&] { change(executable, node, operation); });         \
  }
#define NODE_FUNCTIONS(adder, setter, ...)    \
  NODE_ADDER(hipGraphAdd##adder, __VA_ARGS__) \
  NODE_SETTER(hipGraph##setter, __VA_ARGS__)  \
  EXECUTABLE_SETTER(hipGraphExec##setter, __VA_ARGS__)
#define NODE_GETTER(name, kind, Result, member)                                                     \
  hipError_t name(Node node, Result* result) {                                                      \
    return call([&] {                                                                               \
      require(node && result && node->type() == hipGraphNodeType##kind);                            \
      memcpy(result, &node->operation.parameters.member, sizeof node->operation.parameters.member); \
    });                                                                                             \
  }

extern "C" {

NODE_FUNCTIONS(Node, NodeSetParams, operation_at(parameters), hipGraphNodeParams* parameters)
NODE_FUNCTIONS(KernelNode, KernelNodeSetParams, operation_at(kernel), const hipKernelNodeParams* kernel)
NODE_FUNCTIONS(MemsetNode, MemsetNodeSetParams, operation_at(fill), const hipMemsetParams* fill)
NODE_FUNCTIONS(HostNode, HostNodeSetParams, operation_at(host), const hipHostNodeParams* host)
NODE_FUNCTIONS(MemcpyNode1D, MemcpyNodeSetParams1D, copy_operation(linear_copy(to, from, bytes, kind)), void* to,
               const void* from, size_t bytes, hipMemcpyKind kind)
NODE_FUNCTIONS(MemcpyNodeToSymbol, MemcpyNodeSetParamsToSymbol,
               copy_operation(copy_to_symbol(symbol, from, bytes, offset, kind)), const void* symbol, const void* from,
               size_t bytes, size_t offset, hipMemcpyKind kind)
NODE_FUNCTIONS(MemcpyNodeFromSymbol, MemcpyNodeSetParamsFromSymbol,
               copy_operation(copy_from_symbol(to, symbol, bytes, offset, kind)), void* to, const void* symbol,
               size_t bytes, size_t offset, hipMemcpyKind kind)
NODE_FUNCTIONS(EventRecordNode, EventRecordNodeSetEvent,
               operation_of({.type = hipGraphNodeTypeEventRecord, .eventRecord = {event}}), hipEvent_t event)
NODE_FUNCTIONS(EventWaitNode, EventWaitNodeSetEvent,
               operation_of({.type = hipGraphNodeTypeWaitEvent, .eventWait = {event}}), hipEvent_t event)

NODE_ADDER(hipGraphAddMemcpyNode, operation_at(copy), const hipMemcpy3DParms* copy)
NODE_SETTER(hipGraphMemcpyNodeSetParams, operation_at(copy), const hipMemcpy3DParms* copy)
EXECUTABLE_SETTER(hipGraphExecMemcpyNodeSetParams, operation_at(copy), hipMemcpy3DParms* copy)

NODE_ADDER(hipGraphAddChildGraphNode, operation_of({.type = hipGraphNodeTypeGraph, .graph = {child}}), hipGraph_t child)
NODE_ADDER(hipGraphAddEmptyNode, Operation())
NODE_ADDER(hipGraphAddMemAllocNode, operation_at(allocation), hipMemAllocNodeParams* allocation)
NODE_ADDER(hipGraphAddMemFreeNode, free_operation(address), void* address)

NODE_GETTER(hipGraphKernelNodeGetParams, Kernel, hipKernelNodeParams, kernel)
NODE_GETTER(hipGraphMemcpyNodeGetParams, Memcpy, hipMemcpy3DParms, memcpy.copyParams)
NODE_GETTER(hipGraphMemsetNodeGetParams, Memset, hipMemsetParams, memset)
NODE_GETTER(hipGraphHostNodeGetParams, Host, hipHostNodeParams, host)
NODE_GETTER(hipGraphChildGraphNodeGetGraph, Graph, hipGraph_t, graph)
NODE_GETTER(hipGraphEventRecordNodeGetEvent, EventRecord, hipEvent_t, eventRecord)
NODE_GETTER(hipGraphEventWaitNodeGetEvent, WaitEvent, hipEvent_t, eventWait)
NODE_GETTER(hipGraphMemAllocNodeGetParams, MemAlloc, hipMemAllocNodeParams, alloc)
NODE_GETTER(hipGraphMemFreeNodeGetParams, MemFree, void, free)

}  // extern "C"
}  // namespace runtime
