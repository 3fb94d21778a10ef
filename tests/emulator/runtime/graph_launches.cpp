// Executable graphs: making, updating and launching them.
#include "runtime/graphs.h"

namespace runtime {
namespace {

std::shared_ptr<Command> enqueue_graph(hipGraph_t, const std::shared_ptr<Command>& start);

std::shared_ptr<Command> enqueue_node(hipGraphNode_t node, Commands after) {
  const hipGraphNodeParams& parameters = node->operation.parameters;
  if (node->type() == hipGraphNodeTypeGraph) return enqueue_graph(parameters.graph.graph, enqueue(nullptr, after));
  if (node->type() == hipGraphNodeTypeEventRecord) return record_event(parameters.eventRecord.event, after);
  if (node->type() == hipGraphNodeTypeWaitEvent) after.push_back(parameters.eventWait.event->record);
  return enqueue(node->enabled ? node->operation.work : nullptr, after);
}

// Only its edges order a graph. Of two branches the later runs first, which shows a missing edge.
std::shared_ptr<Command> enqueue_graph(hipGraph_t graph, const std::shared_ptr<Command>& start) {
  std::map<hipGraphNode_t, std::shared_ptr<Command>> commands;
  Commands all{start};
  for (hipGraphNode_t node : in_order(graph)) {
    Commands after{start};
    for (hipGraphNode_t earlier : node->dependencies) after.push_back(commands[earlier]);
    all.push_back(commands[node] = enqueue_node(node, after));
  }
  return enqueue(nullptr, {all.rbegin(), all.rend()});
}

hipGraphExecUpdateResult compare_nodes(hipGraphNode_t old, hipGraphNode_t node) {
  if (old->type() != node->type()) return hipGraphExecUpdateErrorNodeTypeChanged;
  if (old->dependencies.size() != node->dependencies.size()) return hipGraphExecUpdateErrorTopologyChanged;
  if (node->type() == hipGraphNodeTypeMemcpy &&
      old->operation.parameters.memcpy.copyParams.kind != node->operation.parameters.memcpy.copyParams.kind)
    return hipGraphExecUpdateErrorParametersChanged;
  return hipGraphExecUpdateSuccess;
}

bool& enabled_flag(hipGraphExec_t executable, hipGraphNode_t original) {
  require(executable);
  hipGraphNode_t node = find_in_clone(executable->graph.get(), original);
  require(node->type() == hipGraphNodeTypeKernel || node->type() == hipGraphNodeTypeMemcpy ||
          node->type() == hipGraphNodeTypeMemset);
  return node->enabled;
}

}  // namespace

extern "C" {

hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t* executable, hipGraph_t graph, unsigned long long flags) {
  return call([&] {
    require(executable);
    require(!flags || flags == hipGraphInstantiateFlagAutoFreeOnLaunch ||
            flags == hipGraphInstantiateFlagUseNodePriority);
    *executable = new hipGraphExec{clone(graph), flags};
  });
}

hipError_t hipGraphInstantiate(hipGraphExec_t* executable, hipGraph_t graph, hipGraphNode_t*, char*, size_t) {
  return hipGraphInstantiateWithFlags(executable, graph, 0);
}

hipError_t hipGraphInstantiateWithParams(hipGraphExec_t* executable, hipGraph_t graph,
                                         hipGraphInstantiateParams* parameters) {
  return call([&] {
    require(executable && parameters && parameters->flags <= hipGraphInstantiateFlagUseNodePriority);
    *executable = new hipGraphExec{clone(graph), parameters->flags};
    parameters->result_out = hipGraphInstantiateSuccess;
  });
}

hipError_t hipGraphExecDestroy(hipGraphExec_t executable) {
  return call([&] {
    require(executable);
    delete executable;
  });
}

hipError_t hipGraphExecGetFlags(hipGraphExec_t executable, unsigned long long* flags) {
  return call([&] {
    require(executable && flags);
    *flags = executable->flags;
  });
}

hipError_t hipGraphUpload(hipGraphExec_t executable, hipStream_t stream) {
  return call([&] { require(executable && resolve(stream)); });
}

hipError_t hipGraphLaunch(hipGraphExec_t executable, hipStream_t handle) {
  return call([&] {
    require(executable);
    hipStream_t stream = resolve(handle);
    submit(stream, Work(), {executable->last_launch});
    executable->last_launch = stream->last = enqueue_graph(executable->graph.get(), stream->last);
  });
}

hipError_t hipGraphExecUpdate(hipGraphExec_t executable, hipGraph_t graph, hipGraphNode_t* culprit,
                              hipGraphExecUpdateResult* result) {
  return call([&] {
    require(executable && culprit && result);
    const Nodes &old = executable->graph->nodes, nodes = in_order(graph);
    *culprit = nullptr;
    *result = old.size() == nodes.size() ? hipGraphExecUpdateSuccess : hipGraphExecUpdateErrorTopologyChanged;
    for (size_t i = 0; i < nodes.size() && *result == hipGraphExecUpdateSuccess; ++i) {
      *result = compare_nodes(old[i], nodes[i]);
      if (*result == hipGraphExecUpdateSuccess)
        old[i]->operation = nodes[i]->operation;
      else
        *culprit = nodes[i];
    }
    require(*result == hipGraphExecUpdateSuccess, hipErrorGraphExecUpdateFailure);
  });
}

hipError_t hipGraphNodeSetEnabled(hipGraphExec_t executable, hipGraphNode_t node, unsigned enabled) {
  return call([&] { enabled_flag(executable, node) = enabled; });
}

hipError_t hipGraphNodeGetEnabled(hipGraphExec_t executable, hipGraphNode_t node, unsigned* enabled) {
  return call([&] {
    require(enabled);
    *enabled = enabled_flag(executable, node);
  });
}

}  // extern "C"
}  // namespace runtime
