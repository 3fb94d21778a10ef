// Graphs. An executable graph is a clone whose nodes remember their originals.
#pragma once
#include "runtime/streams.h"

struct hipGraphNode {
  hipGraph_t graph;
  runtime::Operation operation;
  runtime::Nodes dependencies;
  hipGraphNode_t original = nullptr;
  bool enabled = true;

  hipGraphNodeType type() const { return operation.parameters.type; }
};

struct ihipGraph {
  runtime::Nodes nodes;
  ~ihipGraph();
};

struct hipGraphExec {
  std::unique_ptr<ihipGraph> graph;
  unsigned long long flags;
  std::shared_ptr<runtime::Command> last_launch;
};

namespace runtime {

hipGraphNode_t add_node(hipGraph_t, const Nodes& dependencies, const Operation&);
std::unique_ptr<ihipGraph> clone(hipGraph_t);
hipGraphNode_t find_in_clone(hipGraph_t clone, hipGraphNode_t original);

// Each node comes after its dependencies. A cycle fails the call.
Nodes in_order(hipGraph_t);

}  // namespace runtime
