// Memory pools, and allocation in the order of a stream or a graph. A pool keeps nothing that was freed.
#include <fcntl.h>

#include <set>
#include <utility>

#include "runtime/memory.h"
#include "runtime/streams.h"

struct ihipMemPoolHandle_t {
  int device;
  hipMemAllocationHandleType handle_type = hipMemHandleTypeNone;
  std::map<int, hipMemAccessFlags> access{{device, hipMemAccessFlagsProtReadWrite}};
  std::map<hipMemPoolAttr, uint64_t> attributes{{hipMemPoolReuseFollowEventDependencies, 1},
                                                {hipMemPoolReuseAllowOpportunistic, 1},
                                                {hipMemPoolReuseAllowInternalDependencies, 1}};
};

namespace runtime {
namespace {

struct DevicePools {
  hipMemPool_t initial, current;
};

// A graph's memory has its address from the moment that the node is made, and keeps it for later launches.
struct GraphMemory {
  std::set<void*> without_free_node;
};

DevicePools& pools_of(int device) {
  require_device(device);
  DevicePools& pools = global<std::map<int, DevicePools>>()[device];
  if (!pools.initial) pools.initial = pools.current = new ihipMemPoolHandle_t{device};
  return pools;
}

void require_device_location(const hipMemLocation& location, hipError_t otherwise) {
  require(location.type == hipMemLocationTypeDevice);
  require_device(location.id, otherwise);
}

void require_pool_properties(const hipMemPoolProps& properties) {
  require(properties.allocType == hipMemAllocationTypePinned);
  require_device_location(properties.location, hipErrorInvalidValue);
}

size_t attribute_bytes(hipMemPoolAttr attribute) {
  require(attribute >= hipMemPoolReuseFollowEventDependencies && attribute <= hipMemPoolAttrUsedMemHigh);
  return attribute < hipMemPoolAttrReleaseThreshold ? sizeof(int) : sizeof(uint64_t);
}

void count_use(hipMemPool_t pool, int64_t bytes) {
  auto& attributes = pool->attributes;
  const uint64_t used = attributes[hipMemPoolAttrReservedMemCurrent] = attributes[hipMemPoolAttrUsedMemCurrent] +=
      bytes;
  for (hipMemPoolAttr peak : {hipMemPoolAttrReservedMemHigh, hipMemPoolAttrUsedMemHigh})
    attributes[peak] = std::max(attributes[peak], used);
}

void allocate_in_stream(void** address, size_t bytes, hipMemPool_t pool, hipStream_t stream) {
  require(address && pool);
  *address = nullptr;
  if (bytes == 0) return;
  if (resolve(stream)->captured.open()) {
    hipMemAllocNodeParams node{.bytesize = bytes};
    node.poolProps.allocType = hipMemAllocationTypePinned;
    node.poolProps.location = {hipMemLocationTypeDevice, pool->device};
    submit(stream, allocation_operation(node));
    *address = node.dptr;
  } else {
    *address = allocate_memory(bytes, hipMemoryTypeDevice, pool->device);
    find_allocation(*address)->pool = pool;
    count_use(pool, bytes);
  }
}

}  // namespace

Operation allocation_operation(hipMemAllocNodeParams& node) {
  require(node.bytesize);
  require_pool_properties(node.poolProps);
  node.dptr = allocate_memory(node.bytesize, hipMemoryTypeDevice, node.poolProps.location.id);
  find_allocation(node.dptr)->in_graph = true;
  global<GraphMemory>().without_free_node.insert(node.dptr);
  return {{.type = hipGraphNodeTypeMemAlloc, .alloc = node}};
}

Operation free_operation(void* address) {
  require(global<GraphMemory>().without_free_node.erase(address));
  return {{.type = hipGraphNodeTypeMemFree, .free = {address}}};
}

void return_to_pool(Allocation& allocation) {
  if (hipMemPool_t pool = std::exchange(allocation.pool, nullptr)) count_use(pool, -allocation.bytes);
}

extern "C" {

hipError_t hipMallocAsync(void** address, size_t bytes, hipStream_t stream) {
  return call([&] { allocate_in_stream(address, bytes, pools_of(resolve(stream)->device).current, stream); });
}

hipError_t hipMallocFromPoolAsync(void** address, size_t bytes, hipMemPool_t pool, hipStream_t stream) {
  return call([&] { allocate_in_stream(address, bytes, pool, stream); });
}

hipError_t hipFreeAsync(void* address, hipStream_t stream) {
  return call([&] {
    if (!address) return require(rocm7);
    if (resolve(stream)->captured.open()) return submit(stream, free_operation(address));
    Allocation& allocation = require_allocated(address, 0);
    require(allocation.base == address && allocation.origin == Allocation::allocated);
    return_to_pool(allocation);
    submit(stream, [address] { return free_memory(address), true; });
  });
}

hipError_t hipDeviceGetDefaultMemPool(hipMemPool_t* pool, int device) {
  return call([&] {
    require(pool);
    *pool = pools_of(device).initial;
  });
}

hipError_t hipDeviceGetMemPool(hipMemPool_t* pool, int device) {
  return call([&] {
    require(pool);
    *pool = pools_of(device).current;
  });
}

hipError_t hipDeviceSetMemPool(int device, hipMemPool_t pool) {
  return call([&] {
    require(pool);
    require(pool->device == device, hipErrorInvalidDevice);
    pools_of(device).current = pool;
  });
}

hipError_t hipMemPoolCreate(hipMemPool_t* pool, const hipMemPoolProps* properties) {
  return call([&] {
    require(pool && properties);
    require_pool_properties(*properties);
    if (properties->maxSize) lack("a memory pool with a size limit");
    *pool = new ihipMemPoolHandle_t{properties->location.id, properties->handleTypes};
  });
}

// The pool itself stays, since its allocations may outlive it.
hipError_t hipMemPoolDestroy(hipMemPool_t pool) {
  return call([&] {
    require(pool);
    DevicePools& pools = pools_of(pool->device);
    require(pool != pools.initial);
    if (pool == pools.current) pools.current = pools.initial;
  });
}

// As in ROCm, an imported pool is a new one on the first device, and each pointer is shared by itself.
hipError_t hipMemPoolExportToShareableHandle(void* file, hipMemPool_t pool, hipMemAllocationHandleType type,
                                             unsigned flags) {
  return call([&] {
    require(file && pool && flags == 0 && type == pool->handle_type && type != hipMemHandleTypeNone);
    *static_cast<int*>(file) = create_memory_file(page_bytes);
  });
}

hipError_t hipMemPoolImportFromShareableHandle(hipMemPool_t* pool, void* file, hipMemAllocationHandleType type,
                                               unsigned flags) {
  return call([&] {
    require(pool && file && flags == 0 && type != hipMemHandleTypeNone);
    require(fcntl(reinterpret_cast<intptr_t>(file), F_GETFD) != -1, hipErrorOutOfMemory);
    *pool = new ihipMemPoolHandle_t{0};
  });
}

hipError_t hipMemPoolTrimTo(hipMemPool_t pool, size_t) {
  return call([&] { require(pool); });
}

hipError_t hipDeviceGraphMemTrim(int device) {
  return call([&] { require_device(device); });
}

hipError_t hipMemPoolGetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void* value) {
  return call([&] {
    require(pool && value);
    memcpy(value, &pool->attributes[attribute], attribute_bytes(attribute));
  });
}

hipError_t hipMemPoolSetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void* value) {
  return call([&] {
    require(pool && value);
    uint64_t number = 0;
    memcpy(&number, value, attribute_bytes(attribute));
    const bool peak = attribute == hipMemPoolAttrReservedMemHigh || attribute == hipMemPoolAttrUsedMemHigh;
    require(peak ? number == 0 : attribute <= hipMemPoolAttrReleaseThreshold);
    pool->attributes[attribute] = number;
  });
}

hipError_t hipMemPoolSetAccess(hipMemPool_t pool, const hipMemAccessDesc* rights, size_t count) {
  return call([&] {
    require(pool && rights);
    for (size_t i = 0; i < count; ++i) {
      require_device_location(rights[i].location, hipErrorInvalidDevice);
      require(rights[i].flags != hipMemAccessFlagsProtNone, hipErrorInvalidDevice);
      pool->access[rights[i].location.id] = rights[i].flags;
    }
  });
}

hipError_t hipMemPoolGetAccess(hipMemAccessFlags* flags, hipMemPool_t pool, hipMemLocation* location) {
  return call([&] {
    require(flags && pool && location);
    require_device_location(*location, hipErrorInvalidValue);
    *flags = pool->access[location->id];
  });
}

}  // extern "C"
}  // namespace runtime
