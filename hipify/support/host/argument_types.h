// Runtime and driver calls whose HIP forms lack a `const`, or take the runtime's enumeration for the driver's.
// The two enumerations have the same values. They serve C as well as C++.
#ifndef HIPIFY_ARGUMENT_TYPES_H
#define HIPIFY_ARGUMENT_TYPES_H
#include "platform.h"
#if defined(__HIPCC__) || defined(__HIP_PLATFORM_AMD__)

#include <hip/hip_runtime_api.h>

static inline hipError_t hipifyDrvFuncSetAttribute(hipFunction_t kernel, hipFunction_attribute attribute, int value) {
  if (attribute != HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES &&
      attribute != HIP_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT)
    return hipErrorInvalidValue;  // The others can only be read.
  return hipFuncSetAttribute(kernel, (hipFuncAttribute)attribute, value);
}

static inline hipError_t hipifyGraphExecMemcpyNodeSetParams(hipGraphExec_t built, hipGraphNode_t node,
                                                            const hipMemcpy3DParms* copy) {
  return hipGraphExecMemcpyNodeSetParams(built, node, (hipMemcpy3DParms*)copy);
}

static inline hipError_t hipifyGraphBatchMemOpNodeSetParams(hipGraphNode_t node, const hipBatchMemOpNodeParams* batch) {
  return hipGraphBatchMemOpNodeSetParams(node, (hipBatchMemOpNodeParams*)batch);
}

static inline hipError_t hipifyMipmappedArrayCreate(hipMipmappedArray_t* array, const HIP_ARRAY3D_DESCRIPTOR* shape,
                                                    unsigned levels) {
  return hipMipmappedArrayCreate(array, (HIP_ARRAY3D_DESCRIPTOR*)shape, levels);
}

#if HIP_VERSION >= 70100000
static inline hipError_t hipifyMemcpy3DPeer(const hipMemcpy3DPeerParms* copy) {
  return hipMemcpy3DPeer((hipMemcpy3DPeerParms*)copy);
}

static inline hipError_t hipifyMemcpy3DPeerAsync(const hipMemcpy3DPeerParms* copy, hipStream_t stream __dparm(0)) {
  return hipMemcpy3DPeerAsync((hipMemcpy3DPeerParms*)copy, stream);
}
#endif

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
static inline hipError_t hipifyTexRefSetAddressMode(struct textureReference* texture, int dimension, HIPaddress_mode mode) {
  return hipTexRefSetAddressMode(texture, dimension, (enum hipTextureAddressMode)mode);
}

static inline hipError_t hipifyTexRefSetFilterMode(struct textureReference* texture, HIPfilter_mode mode) {
  return hipTexRefSetFilterMode(texture, (enum hipTextureFilterMode)mode);
}

static inline hipError_t hipifyTexRefSetMipmapFilterMode(struct textureReference* texture, HIPfilter_mode mode) {
  return hipTexRefSetMipmapFilterMode(texture, (enum hipTextureFilterMode)mode);
}

static inline hipError_t hipifyTexRefGetAddressMode(HIPaddress_mode* mode, struct textureReference* texture, int dimension) {
  return hipTexRefGetAddressMode((enum hipTextureAddressMode*)mode, texture, dimension);
}

static inline hipError_t hipifyTexRefGetFilterMode(HIPfilter_mode* mode, struct textureReference* texture) {
  return hipTexRefGetFilterMode((enum hipTextureFilterMode*)mode, texture);
}

static inline hipError_t hipifyTexRefGetMipmapFilterMode(HIPfilter_mode* mode, struct textureReference* texture) {
  return hipTexRefGetMipmapFilterMode((enum hipTextureFilterMode*)mode, texture);
}
#pragma GCC diagnostic pop

#endif
#endif
