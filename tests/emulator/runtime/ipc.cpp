// Sharing memory and events between processes. A handle names a file in memory that its owner keeps open.
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "runtime/memory.h"
#include "runtime/streams.h"

namespace runtime {
namespace {

struct SharedFile {
  pid_t process;
  int file;
  size_t bytes;
};

// At the address, or anywhere if that is null.
void* map_shared(void* address, size_t bytes, int file) {
  void* mapped = mmap(address, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | (address ? MAP_FIXED : 0), file, 0);
  require(mapped != MAP_FAILED, hipErrorOutOfMemory);
  return mapped;
}

// Moves pages of this process into a file, the first time that they are shared.
void export_pages(void* base, size_t bytes, char* handle) {
  SharedFile& shared = global<std::map<void*, SharedFile>>()[base];
  if (!shared.bytes) {
    shared = {getpid(), create_memory_file(bytes), bytes};
    require(write(shared.file, base, bytes) == ssize_t(bytes), hipErrorOutOfMemory);
    map_shared(base, bytes, shared.file);
  }
  memcpy(handle, &shared, sizeof shared);
}

SharedFile read_handle(const char* handle) {
  SharedFile shared;
  memcpy(&shared, handle, sizeof shared);
  require(shared.bytes);
  require(shared.process != getpid(), hipErrorInvalidContext);
  return shared;
}

void* import_pages(void* address, const SharedFile& shared) {
  const std::string path = "/proc/" + std::to_string(shared.process) + "/fd/" + std::to_string(shared.file);
  const int file = open(path.c_str(), O_RDWR);
  require(file >= 0, hipErrorInvalidDevicePointer);
  void* mapped = map_shared(address, shared.bytes, file);
  close(file);
  return mapped;
}

void export_memory(void* address, char* handle) {
  const Allocation& allocation = require_allocated(address, 0);
  require(allocation.type == hipMemoryTypeDevice && allocation.origin == Allocation::allocated);
  if (address != allocation.base) lack("sharing a part of an allocation");
  export_pages(address, allocation.bytes, handle);
}

void* import_memory(const char* handle) {
  const SharedFile shared = read_handle(handle);
  return import_pages(allocate_memory(shared.bytes, hipMemoryTypeDevice, current_device), shared);
}

}  // namespace

extern "C" {

hipError_t hipIpcGetMemHandle(hipIpcMemHandle_t* handle, void* address) {
  return call([&] {
    require(handle);
    export_memory(address, handle->reserved);
  });
}

hipError_t hipIpcOpenMemHandle(void** address, hipIpcMemHandle_t handle, unsigned flags) {
  return call([&] {
    require(address && flags == hipIpcMemLazyEnablePeerAccess);
    *address = import_memory(handle.reserved);
  });
}

hipError_t hipIpcCloseMemHandle(void* address) { return hipFree(address); }

hipError_t hipMemPoolExportPointer(hipMemPoolPtrExportData* handle, void* address) {
  return call([&] {
    require(handle);
    export_memory(address, reinterpret_cast<char*>(handle->reserved));
  });
}

hipError_t hipMemPoolImportPointer(void** address, hipMemPool_t pool, hipMemPoolPtrExportData* handle) {
  return call([&] {
    require(address && pool && handle);
    *address = import_memory(reinterpret_cast<char*>(handle->reserved));
  });
}

hipError_t hipIpcGetEventHandle(hipIpcEventHandle_t* handle, hipEvent_t event) {
  return call([&] {
    require(handle && event);
    require(event->flags & hipEventInterprocess, hipErrorInvalidConfiguration);
    wait_for(event->record);  // a record from before the event was shared is not counted
    if (!event->shared) event->shared = static_cast<SharedEvent*>(emulator::allocate(page_bytes));
    export_pages(event->shared, page_bytes, handle->reserved);
  });
}

hipError_t hipIpcOpenEventHandle(hipEvent_t* event, hipIpcEventHandle_t handle) {
  return call([&] {
    require(event);
    void* shared = import_pages(nullptr, read_handle(handle.reserved));
    *event = create_event(hipEventDisableTiming | hipEventInterprocess);
    (*event)->shared = static_cast<SharedEvent*>(shared);
  });
}

}  // extern "C"
}  // namespace runtime
