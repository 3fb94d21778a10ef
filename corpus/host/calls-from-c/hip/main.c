#include "hipify_support/driver_pointers.h"
#include <hip/hip_runtime.h>
#include <hip/hip_runtime_api.h>

void prepare(void** pinned, hipCtx_t* context, hipGraphExec_t* built, hipGraph_t graph) {
  hipHostAlloc(pinned, 64, 0);
  hipCtxCreate(context, 0, 0);
  hipGraphInstantiateWithFlags(built, graph, 0);
}

hipDeviceptr_t second_half(hipDeviceptr_t base, size_t size) { return hipify_either(hipify_address(base) + size / 2); }
