#include <cstdio>

__device__ int counter;

int main() {
  int value = 5, back = 0;
  cudaMemcpyToSymbol(counter, &value, sizeof value);
  cudaGraph_t graph;
  cudaGraphNode_t node;
  cudaGraphExec_t built;
  cudaGraphCreate(&graph, 0);
  cudaGraphAddMemcpyNodeFromSymbol(&node, graph, nullptr, 0, &back, counter, sizeof back, 0, cudaMemcpyDeviceToHost);
  cudaGraphInstantiateWithFlags(&built, graph, 0);
  cudaGraphLaunch(built, 0);
  cudaDeviceSynchronize();
  printf("%d\n", back);
}
