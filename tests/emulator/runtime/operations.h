// What can go into a stream or a graph: checked parameters, and the work that they stand for.
#pragma once
#include "runtime/commands.h"

namespace runtime {

struct Operation {
  hipGraphNodeParams parameters{.type = hipGraphNodeTypeEmpty};
  Work work;
  std::shared_ptr<void> storage;  // what the parameters point to
};

Operation kernel_operation(const hipKernelNodeParams&, int device);
Operation copy_operation(const hipMemcpy3DParms&);
Operation fill_operation(const hipMemsetParams&);
Operation host_operation(const hipHostNodeParams&);
Operation allocation_operation(hipMemAllocNodeParams&);  // sets dptr
Operation free_operation(void* address);

hipMemcpy3DParms linear_copy(void* to, const void* from, size_t bytes, hipMemcpyKind);
hipMemcpy3DParms copy_to_symbol(const void* symbol, const void* from, size_t bytes, size_t offset, hipMemcpyKind);
hipMemcpy3DParms copy_from_symbol(void* to, const void* symbol, size_t bytes, size_t offset, hipMemcpyKind);

}  // namespace runtime
