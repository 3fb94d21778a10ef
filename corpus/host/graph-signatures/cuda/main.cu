#include <cstdio>

int main() {
  cudaGraph_t graph;
  cudaGraphNode_t first, second;
  cudaGraphCreate(&graph, 0);
  cudaGraphAddEmptyNode(&first, graph, nullptr, 0);
  cudaGraphAddEmptyNode(&second, graph, nullptr, 0);
  cudaGraphAddDependencies(graph, &first, &second, nullptr, 1);
  size_t edges = 0;
  cudaGraphGetEdges(graph, NULL, NULL, NULL, &edges);
  cudaGraphExec_t built, older;
  cudaGraphInstantiate(&built, graph);
  cudaGraphInstantiate(&older, graph, nullptr, nullptr, 0);
  cudaGraphExecUpdateResultInfo info;
  cudaGraphExecUpdate(built, graph, &info);
  printf("%zu %d\n", edges, info.result == cudaGraphExecUpdateSuccess);
}
