// Questions about a pointer, and advice about managed memory. Memory never moves here, so advice is only checked.
#include "runtime/memory.h"
#include "runtime/streams.h"

namespace runtime {
namespace {

template <class T>
void store(void* result, T value) {
  *static_cast<T*>(result) = value;
}

// The widths are ROCm's: a size fills only 32 bits of the result, and a flag only 8.
void get_pointer_attribute(void* result, hipPointer_attribute attribute, void* address) {
  require(result);
  const Allocation& allocation = require_allocated(address, 0);
  const bool managed = allocation.type == hipMemoryTypeManaged;
  switch (attribute) {
    case HIP_POINTER_ATTRIBUTE_MEMORY_TYPE: return store(result, managed ? hipMemoryTypeHost : allocation.type);
    case HIP_POINTER_ATTRIBUTE_HOST_POINTER: require(allocation.type != hipMemoryTypeDevice); [[fallthrough]];
    case HIP_POINTER_ATTRIBUTE_DEVICE_POINTER: return store(result, address);
    case HIP_POINTER_ATTRIBUTE_IS_MANAGED: return store(result, managed);
    case HIP_POINTER_ATTRIBUTE_MAPPED: return store(result, true);
    case HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL: return store(result, allocation.device);
    case HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR: return store(result, allocation.base);
    case HIP_POINTER_ATTRIBUTE_RANGE_SIZE: return store<uint32_t>(result, allocation.bytes);
    case HIP_POINTER_ATTRIBUTE_ACCESS_FLAGS: return store(result, allocation.flags);
    case HIP_POINTER_ATTRIBUTE_P2P_TOKENS:
    case HIP_POINTER_ATTRIBUTE_ALLOWED_HANDLE_TYPES:
    case HIP_POINTER_ATTRIBUTE_IS_GPU_DIRECT_RDMA_CAPABLE: fail(hipErrorNotSupported);
    default: emulator::stop(emulator::Status::unsupported, "the emulator lacks pointer attribute %d", attribute);
  }
}

void require_range(const void* address, size_t bytes, int device) {
  require(address && bytes);
  if (find_allocation(address)) require_allocated(address, bytes);
  if (device != hipCpuDeviceId) require_device(device);
}

}  // namespace

extern "C" {

hipError_t hipPointerGetAttributes(hipPointerAttribute_t* attributes, const void* address) {
  return call([&] {
    require(attributes && (address || rocm7));
    *attributes = {.type = hipMemoryTypeUnregistered, .device = hipInvalidDeviceId};
    if (const Allocation* allocation = find_allocation(address))
      *attributes = {.type = allocation->type,
                     .device = allocation->device,
                     .devicePointer = const_cast<void*>(address),
                     .hostPointer = allocation->type == hipMemoryTypeDevice ? nullptr : const_cast<void*>(address),
                     .isManaged = allocation->type == hipMemoryTypeManaged,
                     .allocationFlags = allocation->flags};
  });
}

hipError_t hipPointerGetAttribute(void* result, hipPointer_attribute attribute, hipDeviceptr_t address) {
  return call([&] { get_pointer_attribute(result, attribute, address); });
}

hipError_t hipMemGetAddressRange(hipDeviceptr_t* base, size_t* bytes, hipDeviceptr_t address) {
  return call([&] {
    const Allocation* allocation = find_allocation(address);
    require(allocation, hipErrorNotFound);
    *base = allocation->base;
    *bytes = allocation->bytes;
  });
}

hipError_t hipHostGetDevicePointer(void** result, void* address, unsigned flags) {
  return call([&] {
    require(result && flags == 0 && find_allocation(address));
    *result = address;
  });
}

hipError_t hipHostGetFlags(unsigned* flags, void* address) {
  return call([&] {
    const Allocation& allocation = require_allocated(address, 0);
    require(flags && allocation.type != hipMemoryTypeDevice && allocation.origin != Allocation::registered);
    *flags = allocation.flags;
  });
}

hipError_t hipMemPrefetchAsync(const void* address, size_t bytes, int device, hipStream_t stream) {
  return call([&] {
    require_range(address, bytes, device);
    require(find_allocation(address) || device == hipCpuDeviceId, hipErrorNotSupported);
    resolve(stream);
  });
}

hipError_t hipMemAdvise(const void* address, size_t bytes, hipMemoryAdvise advice, int device) {
  return call([&] {
    const bool for_all = advice == hipMemAdviseSetReadMostly || advice == hipMemAdviseUnsetReadMostly;
    require_range(address, bytes, for_all ? hipCpuDeviceId : device);
    if (rocm7) forbid_during_strict_capture();
  });
}

hipError_t hipStreamAttachMemAsync(hipStream_t stream, void* address, size_t bytes, unsigned flags) {
  return call([&] {
    resolve(stream);
    require(flags == hipMemAttachGlobal || flags == hipMemAttachHost || (flags == hipMemAttachSingle && stream));
    require(require_allocated(address, 0).bytes == bytes || bytes == 0);
  });
}

#if HIP_VERSION >= 70100000
hipError_t hipMemPrefetchAsync_v2(const void* address, size_t bytes, hipMemLocation to, unsigned, hipStream_t stream) {
  return hipMemPrefetchAsync(address, bytes, to.type == hipMemLocationTypeDevice ? to.id : hipCpuDeviceId, stream);
}

hipError_t hipMemAdvise_v2(const void* address, size_t bytes, hipMemoryAdvise advice, hipMemLocation place) {
  return hipMemAdvise(address, bytes, advice, place.type == hipMemLocationTypeDevice ? place.id : hipCpuDeviceId);
}
#endif

}  // extern "C"
}  // namespace runtime
