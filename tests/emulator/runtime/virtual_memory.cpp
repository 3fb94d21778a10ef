// Reserving addresses and mapping memory into them. Physical memory is a file in memory.
#include <sys/mman.h>
#include <unistd.h>

#include "runtime/memory.h"
#include "runtime/streams.h"

struct ihipMemGenericAllocationHandle {
  int file;
  size_t bytes;
  hipMemAllocationProp properties;
};

namespace runtime {
namespace {

void require_allocation_properties(const hipMemAllocationProp* properties) {
  require(properties && properties->type == hipMemAllocationTypePinned);
  require(properties->location.type == hipMemLocationTypeDevice);
  require_device(properties->location.id, hipErrorInvalidValue);
}

void require_reserved(void* address, size_t bytes) {
  require(bytes && bytes % page_bytes == 0 && require_allocated(address, bytes).origin == Allocation::reserved);
}

void make_inaccessible(void* address, size_t bytes) {
  require(mmap(address, bytes, PROT_NONE, MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == address);
}

}  // namespace

int create_memory_file(size_t bytes) {
  const int file = memfd_create("gpu-memory", MFD_CLOEXEC);
  require(file >= 0 && ftruncate(file, round_up(bytes, page_bytes)) == 0, hipErrorOutOfMemory);
  return file;
}

extern "C" {

hipError_t hipMemGetAllocationGranularity(size_t* bytes, const hipMemAllocationProp* properties,
                                          hipMemAllocationGranularity_flags) {
  return call([&] {
    require(bytes);
    require_allocation_properties(properties);
    *bytes = page_bytes;
  });
}

hipError_t hipMemAddressReserve(void** address, size_t bytes, size_t alignment, void*, unsigned long long flags) {
  return call([&] {
    require(address && flags == 0);
    require(bytes && bytes % page_bytes == 0 && !(alignment & (alignment - 1)), hipErrorOutOfMemory);
    *address = emulator::allocate(bytes, std::max(alignment, page_bytes));
    require(*address, hipErrorOutOfMemory);
    make_inaccessible(*address, bytes);
    remember({static_cast<char*>(*address), bytes, hipMemoryTypeDevice, current_device, 0, Allocation::reserved});
  });
}

hipError_t hipMemAddressFree(void* address, size_t bytes) {
  return call([&] {
    require_reserved(address, bytes);
    free_memory(address);
  });
}

hipError_t hipMemCreate(hipMemGenericAllocationHandle_t* handle, size_t bytes, const hipMemAllocationProp* properties,
                        unsigned long long flags) {
  return call([&] {
    require(handle && bytes && bytes % page_bytes == 0 && flags == 0);
    require_allocation_properties(properties);
    *handle = new ihipMemGenericAllocationHandle{create_memory_file(bytes), bytes, *properties};
  });
}

hipError_t hipMemRelease(hipMemGenericAllocationHandle_t handle) {
  return call([&] {
    require(handle);
    close(handle->file);
    delete handle;
  });
}

hipError_t hipMemGetAllocationPropertiesFromHandle(hipMemAllocationProp* properties,
                                                   hipMemGenericAllocationHandle_t handle) {
  return call([&] {
    require(properties && handle);
    *properties = handle->properties;
  });
}

hipError_t hipMemMap(void* address, size_t bytes, size_t offset, hipMemGenericAllocationHandle_t handle,
                     unsigned long long flags) {
  return call([&] {
    require(handle && bytes <= handle->bytes && offset == 0 && flags == 0);
    require_reserved(address, bytes);
    require(mmap(address, bytes, PROT_NONE, MAP_FIXED | MAP_SHARED, handle->file, 0) == address);
  });
}

// What one device may do, all may.
hipError_t hipMemSetAccess(void* address, size_t bytes, const hipMemAccessDesc* rights, size_t count) {
  return call([&] {
    require(rights && count);
    require_reserved(address, bytes);
    int protection = PROT_NONE;
    for (size_t i = 0; i < count; ++i) {
      require_device(rights[i].location.id, hipErrorInvalidValue);
      if (rights[i].flags != hipMemAccessFlagsProtNone) protection |= PROT_READ;
      if (rights[i].flags == hipMemAccessFlagsProtReadWrite) protection |= PROT_WRITE;
    }
    require(mprotect(address, bytes, protection) == 0);
  });
}

hipError_t hipMemUnmap(void* address, size_t bytes) {
  return call([&] {
    require_reserved(address, bytes);
    synchronize(nullptr);
    make_inaccessible(address, bytes);
  });
}

}  // extern "C"
}  // namespace runtime
