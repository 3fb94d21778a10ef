#include "hipify_support/argument_types.h"
#include <hip/hip_runtime.h>
#include <hip/hip_runtime.h>

hipError_t retarget(hipGraphExec_t built, hipGraphNode_t node, const hipMemcpy3DParms& copy) {
  hipGraphMemcpyNodeSetParams(node, &copy);
  return hipifyGraphExecMemcpyNodeSetParams(built, node, &copy);
}

hipError_t make_levels(hipMipmappedArray_t* levels, const HIP_ARRAY3D_DESCRIPTOR& shape) {
  return hipifyMipmappedArrayCreate(levels, &shape, 3);
}

hipError_t configure(hipFunction_t kernel, hipTexRef texture, int bytes) {
  hipifyTexRefSetFilterMode(texture, HIP_TR_FILTER_MODE_LINEAR);
  return hipifyDrvFuncSetAttribute(kernel, HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, bytes);
}
