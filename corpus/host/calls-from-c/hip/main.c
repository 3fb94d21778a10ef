#include "hipify_support/driver_pointers.h"
#include <stdio.h>
#include <hip/hip_runtime.h>
#include <hip/hip_runtime_api.h>

void prepare(void** pinned, hipCtx_t* context, hipGraphExec_t* built, hipGraph_t graph) {
  hipHostAlloc(pinned, 64, 0);
  hipCtxCreate(context, 0, 0);
  hipGraphInstantiateWithFlags(built, graph, 0);
}

hipDeviceptr_t second_half(hipDeviceptr_t base, size_t size) { return hipify_either(hipify_address(base) + size / 2); }

int main(void) {
  void* pinned = NULL;
  hipCtx_t context = NULL;
  hipGraphExec_t built = NULL;
  hipGraph_t graph;
  hipInit(0);
  hipGraphCreate(&graph, 0);
  prepare(&pinned, &context, &built, graph);
  printf("%d %d %d\n", pinned != NULL, context != NULL, built != NULL);
  hipDeviceptr_t far = (hipDeviceptr_t)0x7654fffffff0ull;
  printf("%llx\n", (unsigned long long)second_half(far, 64));
  return 0;
}
