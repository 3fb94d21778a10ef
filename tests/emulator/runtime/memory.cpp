// Allocating and freeing device, pinned and managed memory.
#include "runtime/memory.h"

#include "runtime/devices.h"
#include "runtime/streams.h"

namespace runtime {
namespace {

using Allocations = std::map<const void*, Allocation>;

size_t free_bytes(int device) {
  size_t bytes = memory_bytes();
  for (const auto& [base, allocation] : global<Allocations>())
    if (allocation.origin == Allocation::allocated && allocation.type == hipMemoryTypeDevice &&
        allocation.device == device)
      bytes -= std::min(bytes, round_up(allocation.bytes, page_bytes));
  return bytes;
}

void allocate_now(void** address, size_t bytes, hipMemoryType type, unsigned flags = 0) {
  forbid_during_strict_capture();
  require(address);
  *address = nullptr;
  *address = allocate_memory(bytes, type, current_device, flags);
}

void allocate_pitched(void** address, size_t* pitch, size_t width, size_t rows) {
  require(pitch);
  if (width && rows) *pitch = round_up(width, pitch_alignment);
  allocate_now(address, round_up(width, pitch_alignment) * rows, hipMemoryTypeDevice);
}

}  // namespace

Allocation& remember(const Allocation& allocation) { return global<Allocations>()[allocation.base] = allocation; }
void forget(const void* base) { global<Allocations>().erase(base); }

Allocation* find_allocation(const void* address) {
  auto next = global<Allocations>().upper_bound(address);
  if (next == global<Allocations>().begin()) return nullptr;
  Allocation& allocation = std::prev(next)->second;
  return address < allocation.base + allocation.bytes ? &allocation : nullptr;
}

Allocation& require_allocated(const void* address, size_t bytes) {
  Allocation* allocation = find_allocation(address);
  require(allocation && bytes <= size_t(allocation->base + allocation->bytes - static_cast<const char*>(address)));
  return *allocation;
}

char* allocate_memory(size_t bytes, hipMemoryType type, int device, unsigned flags) {
  if (bytes == 0) return nullptr;
  require(bytes <= (type == hipMemoryTypeDevice ? free_bytes(device) : memory_bytes()), hipErrorOutOfMemory);
  auto* base = static_cast<char*>(emulator::allocate(bytes));
  require(base, hipErrorOutOfMemory);
  if (type == hipMemoryTypeDevice && emulator::setting("POISON", 0)) memset(base, 0xff, bytes);
  device_state(device).active = true;
  return remember({base, bytes, type, device, flags}).base;
}

void free_memory(void* base) {
  Allocation* allocation = find_allocation(base);
  if (!allocation || allocation->in_graph) return;  // a reset of the device may have freed it
  return_to_pool(*allocation);
  emulator::release(base, allocation->bytes);
  forget(base);
}

void free_device_memory(int device) {
  for (const auto& [base, allocation] : Allocations(global<Allocations>()))
    if (allocation.origin == Allocation::allocated && allocation.type == hipMemoryTypeDevice &&
        allocation.device == device)
      free_memory(allocation.base);
}

extern "C" {

hipError_t hipMalloc(void** address, size_t bytes) {
  return call([&] { allocate_now(address, bytes, hipMemoryTypeDevice); });
}

hipError_t hipExtMallocWithFlags(void** address, size_t bytes, unsigned flags) {
  return call([&] { allocate_now(address, bytes, hipMemoryTypeDevice, flags); });
}

hipError_t hipMallocPitch(void** address, size_t* pitch, size_t width, size_t height) {
  return call([&] { allocate_pitched(address, pitch, width, height); });
}

hipError_t hipMemAllocPitch(hipDeviceptr_t* address, size_t* pitch, size_t width, size_t height, unsigned element) {
  return call([&] {
    require(width && height && (element == 4 || element == 8 || element == 16));
    allocate_pitched(address, pitch, width, height);
  });
}

hipError_t hipMalloc3D(hipPitchedPtr* memory, hipExtent extent) {
  return call([&] {
    require(memory);
    *memory = {.xsize = extent.width, .ysize = extent.height};
    allocate_pitched(&memory->ptr, &memory->pitch, extent.width, extent.height * extent.depth);
  });
}

// Unlike CUDA, ROCm refuses a size of 0 here.
hipError_t hipMallocManaged(void** address, size_t bytes, unsigned flags) {
  return call([&] {
    require(address && bytes && (flags == hipMemAttachGlobal || flags == hipMemAttachHost));
    if (rocm7) forbid_during_strict_capture();
    *address = allocate_memory(bytes, hipMemoryTypeManaged, current_device);
  });
}

hipError_t hipHostMalloc(void** address, size_t bytes, unsigned flags) {
  return call([&] {
    require(!(flags & hipHostMallocCoherent && flags & hipHostMallocNonCoherent));
    allocate_now(address, bytes, hipMemoryTypeHost, flags);
  });
}

hipError_t hipHostAlloc(void** address, size_t bytes, unsigned flags) {
  return call([&] {
    require(flags <= (hipHostAllocPortable | hipHostAllocMapped | hipHostAllocWriteCombined));
    allocate_now(address, bytes, hipMemoryTypeHost, flags);
  });
}

hipError_t hipMallocHost(void** address, size_t bytes) { return hipHostMalloc(address, bytes, 0); }
hipError_t hipMemAllocHost(void** address, size_t bytes) { return hipHostMalloc(address, bytes, 0); }

// ROCm frees every kind of memory through any of the three.
hipError_t hipFree(void* address) {
  return call([&] {
    forbid_during_strict_capture();
    if (!address) return;
    const Allocation allocation = require_allocated(address, 0);
    require(allocation.base == address && allocation.origin == Allocation::allocated);
    synchronize_device(allocation.device);
    free_memory(address);
  });
}

hipError_t hipHostFree(void* address) { return hipFree(address); }
hipError_t hipFreeHost(void* address) { return hipFree(address); }

hipError_t hipHostRegister(void* address, size_t bytes, unsigned flags) {
  return call([&] {
    require(address && bytes && flags <= 15);
    if (find_allocation(address)) lack("registering memory that the runtime knows already");
    emulator::register_host_memory(address, bytes);
    remember({static_cast<char*>(address), bytes, hipMemoryTypeHost, current_device, flags, Allocation::registered});
  });
}

hipError_t hipHostUnregister(void* address) {
  return call([&] {
    require(address);
    const Allocation* allocation = find_allocation(address);
    require(allocation && allocation->base == address && allocation->origin == Allocation::registered,
            hipErrorHostMemoryNotRegistered);
    synchronize_device(allocation->device);
    emulator::unregister_host_memory(address);
    forget(address);
  });
}

hipError_t hipMemGetInfo(size_t* free, size_t* total) {
  return call([&] {
    if (free) *free = free_bytes(current_device);
    if (total) *total = memory_bytes();
  });
}

}  // extern "C"
}  // namespace runtime
