#include <cuda.h>
#include <cuda_runtime.h>

cudaError_t retarget(cudaGraphExec_t built, cudaGraphNode_t node, const cudaMemcpy3DParms& copy) {
  cudaGraphMemcpyNodeSetParams(node, &copy);
  return cudaGraphExecMemcpyNodeSetParams(built, node, &copy);
}

CUresult make_levels(CUmipmappedArray* levels, const CUDA_ARRAY3D_DESCRIPTOR& shape) {
  return cuMipmappedArrayCreate(levels, &shape, 3);
}

CUresult configure(CUfunction kernel, CUtexref texture, int bytes) {
  cuTexRefSetFilterMode(texture, CU_TR_FILTER_MODE_LINEAR);
  return cuFuncSetAttribute(kernel, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, bytes);
}
