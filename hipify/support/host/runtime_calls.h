// Forms of runtime and driver calls that CUDA has and HIP lacks: overloads, defaults and newer signatures.
#ifndef HIPIFY_RUNTIME_CALLS_H
#define HIPIFY_RUNTIME_CALLS_H
#include "platform.h"
#if defined(__cplusplus) && (defined(__HIPCC__) || defined(__HIP_PLATFORM_AMD__))

#include <hip/hip_runtime.h>

extern "C++" {
namespace hipify {

#if HIP_VERSION >= 70100000
constexpr hipMemLocationType memLocationTypeHost = hipMemLocationTypeHost;
#else
// The calls below take whatever is not a device for the host. HIP's own calls refuse it.
constexpr hipMemLocationType memLocationTypeHost = hipMemLocationTypeInvalid;
#endif

inline int device_at(int device) { return device; }
inline int device_at(hipMemLocation location) {
  return location.type == hipMemLocationTypeDevice ? location.id : hipCpuDeviceId;
}

template <class Place>
hipError_t hipMemAdvise(const void* data, size_t size, hipMemoryAdvise advice, Place place) {
  return ::hipMemAdvise(data, size, advice, device_at(place));
}

inline hipError_t hipMemPrefetchAsync(const void* data, size_t size, int device, hipStream_t stream = 0) {
  return ::hipMemPrefetchAsync(data, size, device, stream);
}

inline hipError_t hipMemPrefetchAsync(const void* data, size_t size, hipMemLocation location, unsigned flags,
                                      hipStream_t stream = 0) {
  return flags ? hipErrorInvalidValue : ::hipMemPrefetchAsync(data, size, device_at(location), stream);
}

inline hipError_t hipEventCreate(hipEvent_t* event, unsigned flags) { return ::hipEventCreateWithFlags(event, flags); }

template <class T>
hipError_t hipHostGetDevicePointer(T** on_device, void* on_host, unsigned flags) {
  return ::hipHostGetDevicePointer((void**)on_device, on_host, flags);
}

template <class Symbol>
hipError_t hipMemcpyToSymbolAsync(const Symbol& symbol, const void* from, size_t size, size_t offset = 0,
                                  hipMemcpyKind kind = hipMemcpyHostToDevice) {
  return ::hipMemcpyToSymbolAsync(symbol, from, size, offset, kind, 0);
}

template <class Symbol>
hipError_t hipMemcpyFromSymbolAsync(void* to, const Symbol& symbol, size_t size, size_t offset = 0,
                                    hipMemcpyKind kind = hipMemcpyDeviceToHost) {
  return ::hipMemcpyFromSymbolAsync(to, symbol, size, offset, kind, 0);
}

template <class Kernel>
hipError_t hipLaunchCooperativeKernel(Kernel* kernel, dim3 grid, dim3 block, void** arguments, size_t shared = 0) {
  return ::hipLaunchCooperativeKernel((const void*)kernel, grid, block, arguments, static_cast<unsigned>(shared), 0);
}

inline hipError_t hipMalloc3DArray(hipArray_t* array, const hipChannelFormatDesc* format, hipExtent extent) {
  return ::hipMalloc3DArray(array, format, extent, 0);
}

inline hipError_t hipMemcpy2DArrayToArray(hipArray_t to, size_t to_x, size_t to_y, hipArray_const_t from,
                                          size_t from_x, size_t from_y, size_t width, size_t height) {
  return ::hipMemcpy2DArrayToArray(to, to_x, to_y, from, from_x, from_y, width, height, hipMemcpyDeviceToDevice);
}

inline hipError_t hipSignalExternalSemaphoresAsync(const hipExternalSemaphore_t* semaphores,
                                                   const hipExternalSemaphoreSignalParams* options, unsigned count) {
  return ::hipSignalExternalSemaphoresAsync(semaphores, options, count, 0);
}

inline hipError_t hipWaitExternalSemaphoresAsync(const hipExternalSemaphore_t* semaphores,
                                                 const hipExternalSemaphoreWaitParams* options, unsigned count) {
  return ::hipWaitExternalSemaphoresAsync(semaphores, options, count, 0);
}

// HIP only reads these sources, though before 7.1 it does not call them const.
inline hipError_t hipMemcpyHtoD(hipDeviceptr_t to, const void* from, size_t size) {
  return ::hipMemcpyHtoD(to, const_cast<void*>(from), size);
}

inline hipError_t hipMemcpyHtoDAsync(hipDeviceptr_t to, const void* from, size_t size, hipStream_t stream) {
  return ::hipMemcpyHtoDAsync(to, const_cast<void*>(from), size, stream);
}

inline hipError_t memcpyAnywhere(hipDeviceptr_t to, hipDeviceptr_t from, size_t size) {
  return ::hipMemcpy(to, from, size, hipMemcpyDefault);
}

inline hipError_t memcpyAnywhereAsync(hipDeviceptr_t to, hipDeviceptr_t from, size_t size, hipStream_t stream) {
  return ::hipMemcpyAsync(to, from, size, hipMemcpyDefault, stream);
}

inline hipError_t occupancyMaxPotentialBlockSize(int* grid, int* block, hipFunction_t kernel,
                                                 decltype(nullptr) /*callback*/, size_t shared, int limit) {
  return ::hipModuleOccupancyMaxPotentialBlockSize(grid, block, kernel, shared, limit);
}

// HIP's contexts have no options, so there is nothing to set.
struct ctxCreateParams {};

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
inline hipError_t hipCtxCreate(hipCtx_t* context, const ctxCreateParams*, unsigned flags, hipDevice_t device) {
  return ::hipCtxCreate(context, flags, device);
}
#pragma GCC diagnostic pop

}  // namespace hipify
}

#endif
#endif
