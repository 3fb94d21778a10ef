// When an asynchronous copy returns, CUDA has read a pageable source, and the caller may free it.
// ROCm's 2D and 3D copies read it later, so these wait for them. They serve C as well as C++.
#ifndef HIPIFY_PAGEABLE_COPIES_H
#define HIPIFY_PAGEABLE_COPIES_H
#include "platform.h"
#if defined(__HIPCC__) || defined(__HIP_PLATFORM_AMD__)

#include <hip/hip_runtime_api.h>

// `source` is null where the copy cannot be from the host.
static inline hipError_t hipify_wait_if_pageable(hipError_t queued, const void* source, hipStream_t stream) {
  if (queued != hipSuccess || !source) return queued;
  hipStreamCaptureStatus capture;
  hipError_t status = hipStreamIsCapturing(stream, &capture);
  if (status != hipSuccess || capture != hipStreamCaptureStatusNone) return status;  // A graph reads it when it runs.
  hipPointerAttribute_t memory;
  status = hipPointerGetAttributes(&memory, source);
  return status == hipSuccess && memory.type == hipMemoryTypeUnregistered ? hipStreamSynchronize(stream) : status;
}

static inline const void* hipify_host_source(const void* source, hipMemcpyKind kind) {
  return kind == hipMemcpyHostToDevice || kind == hipMemcpyDefault ? source : NULL;
}

static inline const void* hipify_driver_source(hipMemoryType type, const void* host, hipDeviceptr_t unified) {
  return type == hipMemoryTypeHost ? host : type == hipMemoryTypeUnified ? unified : NULL;
}

static inline hipError_t hipifyMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                                             size_t height, hipMemcpyKind kind, hipStream_t stream __dparm(0)) {
  const hipError_t queued = hipMemcpy2DAsync(to, to_pitch, from, from_pitch, width, height, kind, stream);
  return hipify_wait_if_pageable(queued, hipify_host_source(from, kind), stream);
}

static inline hipError_t hipifyMemcpy2DToArrayAsync(hipArray_t to, size_t x, size_t y, const void* from, size_t pitch,
                                                    size_t width, size_t height, hipMemcpyKind kind,
                                                    hipStream_t stream __dparm(0)) {
  const hipError_t queued = hipMemcpy2DToArrayAsync(to, x, y, from, pitch, width, height, kind, stream);
  return hipify_wait_if_pageable(queued, hipify_host_source(from, kind), stream);
}

static inline hipError_t hipifyMemcpy3DAsync(const hipMemcpy3DParms* copy, hipStream_t stream __dparm(0)) {
  const void* source = copy ? hipify_host_source(copy->srcPtr.ptr, copy->kind) : NULL;
  return hipify_wait_if_pageable(hipMemcpy3DAsync(copy, stream), source, stream);
}

static inline hipError_t hipifyDrvMemcpy2DAsync(const hip_Memcpy2D* copy, hipStream_t stream) {
  const void* source = copy ? hipify_driver_source(copy->srcMemoryType, copy->srcHost, copy->srcDevice) : NULL;
  return hipify_wait_if_pageable(hipMemcpyParam2DAsync(copy, stream), source, stream);
}

static inline hipError_t hipifyDrvMemcpy3DAsync(const HIP_MEMCPY3D* copy, hipStream_t stream) {
  const void* source = copy ? hipify_driver_source(copy->srcMemoryType, copy->srcHost, copy->srcDevice) : NULL;
  return hipify_wait_if_pageable(hipDrvMemcpy3DAsync(copy, stream), source, stream);
}

#endif
#endif
