// Launches with attributes. ROCm 6 has none, and ROCm 7 lacks those of a dependent launch, which lets a kernel start
// early. Here it starts when the one before has ended, as it always may. It serves C as well as C++.
#ifndef HIPIFY_LAUNCH_CONFIG_H
#define HIPIFY_LAUNCH_CONFIG_H
#include "launch_attributes.h"
#if defined(__HIPCC__) || defined(__HIP_PLATFORM_AMD__)

typedef struct hipifyLaunchConfig_t {
  dim3 gridDim, blockDim;
  size_t dynamicSmemBytes;
  hipStream_t stream;
  hipifyLaunchAttribute* attrs;
  unsigned numAttrs;
} hipifyLaunchConfig_t;

typedef struct hipifyDrvLaunchConfig {
  unsigned gridDimX, gridDimY, gridDimZ, blockDimX, blockDimY, blockDimZ, sharedMemBytes;
  hipStream_t hStream;
  hipifyLaunchAttribute* attrs;
  unsigned numAttrs;
} hipifyDrvLaunchConfig;

static inline int hipifyIsCooperative(const hipifyLaunchAttribute* attributes, unsigned count) {
  while (count--)
    if (attributes[count].id == hipifyLaunchAttributeCooperative) return attributes[count].val.cooperative != 0;
  return 0;
}

// An event that CUDA may fire while the kernel runs fires at its end.
static inline hipError_t hipifyAfterLaunch(hipError_t status, const hipifyLaunchAttribute* attributes, unsigned count,
                                           hipStream_t stream) {
  for (; count && status == hipSuccess; --count, ++attributes) {
    if (attributes->id == hipifyLaunchAttributeProgrammaticEvent)
      status = hipEventRecord(attributes->val.programmaticEvent.event, stream);
    if (attributes->id == hipifyLaunchAttributeLaunchCompletionEvent)
      status = hipEventRecord(attributes->val.launchCompletionEvent.event, stream);
  }
  return status;
}

static inline hipError_t hipifyLaunchKernelExC(const hipifyLaunchConfig_t* how, const void* kernel, void** arguments) {
  hipError_t status;
  if (!how || (how->numAttrs && !how->attrs)) return hipErrorInvalidValue;
  if (hipifyIsCooperative(how->attrs, how->numAttrs))
    status = hipLaunchCooperativeKernel(kernel, how->gridDim, how->blockDim, arguments, (unsigned)how->dynamicSmemBytes,
                                        how->stream);
  else
    status = hipLaunchKernel(kernel, how->gridDim, how->blockDim, arguments, how->dynamicSmemBytes, how->stream);
  return hipifyAfterLaunch(status, how->attrs, how->numAttrs, how->stream);
}

static inline hipError_t hipifyDrvLaunchKernelEx(const hipifyDrvLaunchConfig* how, hipFunction_t kernel,
                                                 void** arguments, void** extra) {
  hipError_t status;
  if (!how || (how->numAttrs && !how->attrs)) return hipErrorInvalidValue;
  if (!hipifyIsCooperative(how->attrs, how->numAttrs))
    status = hipModuleLaunchKernel(kernel, how->gridDimX, how->gridDimY, how->gridDimZ, how->blockDimX, how->blockDimY,
                                   how->blockDimZ, how->sharedMemBytes, how->hStream, arguments, extra);
  else if (extra)
    return hipErrorNotSupported;  // HIP's cooperative launch takes no buffer of arguments.
  else
    status = hipModuleLaunchCooperativeKernel(kernel, how->gridDimX, how->gridDimY, how->gridDimZ, how->blockDimX,
                                              how->blockDimY, how->blockDimZ, how->sharedMemBytes, how->hStream, arguments);
  return hipifyAfterLaunch(status, how->attrs, how->numAttrs, how->hStream);
}

#ifdef __cplusplus
extern "C++" {
// The arguments are converted to the kernel's types first.
template <class... Parameters, class... Arguments>
static inline hipError_t hipifyLaunchKernelEx(const hipifyLaunchConfig_t* how, void (*kernel)(Parameters...),
                                              Arguments&&... arguments) {
  return [&](Parameters... converted) {
    void* addresses[] = {(void*)__builtin_addressof(converted)..., nullptr};
    return hipifyLaunchKernelExC(how, (const void*)kernel, addresses);
  }(static_cast<Arguments&&>(arguments)...);
}
}
#endif

#ifdef __HIPCC__
// The kernel before has ended, and the next waits for this one's end.
static inline __attribute__((device)) void hipifyGridDependencySynchronize() {}
static inline __attribute__((device)) void hipifyTriggerProgrammaticLaunchCompletion() {}
#endif

#endif
#endif
