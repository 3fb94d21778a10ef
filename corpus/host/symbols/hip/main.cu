#include "hip/hip_runtime.h"
#include <cstdio>

__device__ int counter;

int main() {
  int value = 5, back = 0;
  hipMemcpyToSymbol(counter, &value, sizeof value);
  hipGraph_t graph;
  hipGraphNode_t node;
  hipGraphExec_t built;
  hipGraphCreate(&graph, 0);
  hipGraphAddMemcpyNodeFromSymbol(&node, graph, nullptr, 0, &back, static_cast<const void*>(&counter), sizeof back, 0, hipMemcpyDeviceToHost);
  hipGraphInstantiateWithFlags(&built, graph, 0);
  hipGraphLaunch(built, 0);
  hipDeviceSynchronize();
  printf("%d\n", back);
}
