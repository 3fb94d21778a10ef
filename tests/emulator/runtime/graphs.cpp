// The shape of a graph: its nodes and edges.
#include "runtime/graphs.h"

#include <set>

ihipGraph::~ihipGraph() {
  for (hipGraphNode_t node : nodes) delete node;
}

namespace runtime {
namespace {

bool depends_on(hipGraphNode_t node, hipGraphNode_t earlier) { return std::ranges::count(node->dependencies, earlier); }

// With no array, gives the count. Otherwise fills the array, with nulls after the last node.
void list_nodes(const Nodes& nodes, hipGraphNode_t* array, size_t* count) {
  require(count);
  for (size_t i = 0; array && i < *count; ++i) array[i] = i < nodes.size() ? nodes[i] : nullptr;
  *count = array ? std::min(*count, nodes.size()) : nodes.size();
}

template <class Test>
Nodes nodes_where(hipGraph_t graph, Test test) {
  require(graph);
  Nodes nodes;
  std::ranges::copy_if(graph->nodes, std::back_inserter(nodes), test);
  return nodes;
}

}  // namespace

hipGraphNode_t add_node(hipGraph_t graph, const Nodes& dependencies, const Operation& operation) {
  require(graph);
  for (hipGraphNode_t node : dependencies)
    require(node && node->graph == graph && std::ranges::count(dependencies, node) == 1);
  return graph->nodes.emplace_back(new hipGraphNode{graph, operation, dependencies});
}

std::unique_ptr<ihipGraph> clone(hipGraph_t graph) {
  auto copy = std::make_unique<ihipGraph>();
  std::map<hipGraphNode_t, hipGraphNode_t> copies;
  for (hipGraphNode_t node : in_order(graph)) {
    Nodes dependencies;
    for (hipGraphNode_t earlier : node->dependencies) dependencies.push_back(copies[earlier]);
    copies[node] = add_node(copy.get(), dependencies, node->operation);
    copies[node]->original = node;
  }
  return copy;
}

hipGraphNode_t find_in_clone(hipGraph_t clone, hipGraphNode_t original) {
  const Nodes found = nodes_where(clone, [&](hipGraphNode_t node) { return node->original == original; });
  require(original && !found.empty());
  return found[0];
}

Nodes in_order(hipGraph_t graph) {
  require(graph);
  Nodes order;
  std::set<hipGraphNode_t> placed;
  const auto is_placed = [&](hipGraphNode_t node) { return placed.contains(node); };
  while (order.size() < graph->nodes.size()) {
    const size_t before = order.size();
    for (hipGraphNode_t node : graph->nodes)
      if (std::ranges::all_of(node->dependencies, is_placed) && placed.insert(node).second) order.push_back(node);
    require(order.size() > before);
  }
  return order;
}

extern "C" {

hipError_t hipGraphCreate(hipGraph_t* graph, unsigned flags) {
  return call([&] {
    require(graph && flags == 0);
    *graph = new ihipGraph;
  });
}

hipError_t hipGraphDestroy(hipGraph_t graph) {
  return call([&] {
    require(graph);
    delete graph;
  });
}

hipError_t hipGraphClone(hipGraph_t* copy, hipGraph_t graph) {
  return call([&] {
    require(copy);
    *copy = clone(graph).release();
  });
}

hipError_t hipGraphNodeFindInClone(hipGraphNode_t* node, hipGraphNode_t original, hipGraph_t copy) {
  return call([&] {
    require(node);
    *node = find_in_clone(copy, original);
  });
}

hipError_t hipGraphDestroyNode(hipGraphNode_t node) {
  return call([&] {
    require(node);
    std::erase(node->graph->nodes, node);
    for (hipGraphNode_t other : node->graph->nodes) std::erase(other->dependencies, node);
    delete node;
  });
}

hipError_t hipGraphAddDependencies(hipGraph_t graph, const hipGraphNode_t* from, const hipGraphNode_t* to,
                                   size_t count) {
  return call([&] {
    require(graph && (count == 0 || (from && to)));
    for (size_t i = 0; i < count; ++i) {
      require(from[i] && to[i] && from[i] != to[i] && from[i]->graph == graph && to[i]->graph == graph);
      require(!depends_on(to[i], from[i]));
      to[i]->dependencies.push_back(from[i]);
    }
  });
}

hipError_t hipGraphRemoveDependencies(hipGraph_t graph, const hipGraphNode_t* from, const hipGraphNode_t* to,
                                      size_t count) {
  return call([&] {
    require(graph && (count == 0 || (from && to)));
    for (size_t i = 0; i < count; ++i)
      require(to[i] && to[i]->graph == graph && std::erase(to[i]->dependencies, from[i]));
  });
}

hipError_t hipGraphGetNodes(hipGraph_t graph, hipGraphNode_t* nodes, size_t* count) {
  return call([&] { list_nodes(in_order(graph), nodes, count); });
}

hipError_t hipGraphGetRootNodes(hipGraph_t graph, hipGraphNode_t* nodes, size_t* count) {
  return call([&] {
    list_nodes(nodes_where(graph, [](hipGraphNode_t node) { return node->dependencies.empty(); }), nodes, count);
  });
}

hipError_t hipGraphGetEdges(hipGraph_t graph, hipGraphNode_t* from, hipGraphNode_t* to, size_t* count) {
  return call([&] {
    require(graph && count && !from == !to);
    Nodes starts, ends;
    for (hipGraphNode_t node : graph->nodes)
      for (hipGraphNode_t earlier : node->dependencies) {
        starts.push_back(earlier);
        ends.push_back(node);
      }
    size_t room = *count;
    list_nodes(starts, from, &room);
    list_nodes(ends, to, count);
  });
}

hipError_t hipGraphNodeGetDependencies(hipGraphNode_t node, hipGraphNode_t* nodes, size_t* count) {
  return call([&] {
    require(node);
    list_nodes(node->dependencies, nodes, count);
  });
}

hipError_t hipGraphNodeGetDependentNodes(hipGraphNode_t node, hipGraphNode_t* nodes, size_t* count) {
  return call([&] {
    require(node);
    list_nodes(nodes_where(node->graph, [&](hipGraphNode_t other) { return depends_on(other, node); }), nodes, count);
  });
}

hipError_t hipGraphNodeGetType(hipGraphNode_t node, hipGraphNodeType* type) {
  return call([&] {
    require(node && type);
    *type = node->type();
  });
}

}  // extern "C"
}  // namespace runtime
