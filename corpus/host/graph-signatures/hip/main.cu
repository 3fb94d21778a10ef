#include "hipify_support/graph_calls.h"
#include "hip/hip_runtime.h"
#include <cstdio>

int main() {
  hipGraph_t graph;
  hipGraphNode_t first, second;
  hipGraphCreate(&graph, 0);
  hipGraphAddEmptyNode(&first, graph, nullptr, 0);
  hipGraphAddEmptyNode(&second, graph, nullptr, 0);
  hipify::hipGraphAddDependencies(graph, &first, &second, nullptr, 1);
  size_t edges = 0;
  hipify::hipGraphGetEdges(graph, NULL, NULL, NULL, &edges);
  hipGraphExec_t built, older;
  hipify::hipGraphInstantiate(&built, graph);
  hipGraphInstantiate(&older, graph, nullptr, nullptr, 0);
  hipify::graphExecUpdateResultInfo info;
  hipify::hipGraphExecUpdate(built, graph, &info);
  printf("%zu %d\n", edges, info.result == hipGraphExecUpdateSuccess);
}
