// Choosing a device, its flags and limits, and its peers.
#include "runtime/devices.h"

#include "runtime/memory.h"
#include "runtime/streams.h"

namespace runtime {
namespace {

size_t& limit_value(hipLimit_t limit) {
  require(limit < hipLimitRange);
  if (limit == hipLimitStackSize) return device_state().stack_bytes;
  if (limit == hipLimitMallocHeapSize) return device_state().heap_bytes;
  fail(hipErrorUnsupportedLimit);
}

void require_peers(int device, int peer) {
  require_device(device);
  require_device(peer);
  require(device != peer, hipErrorInvalidDevice);
}

}  // namespace

int device_count() {
  static const int count = emulator::setting("DEVICES", 1);
  return count;
}

void require_device(int device, hipError_t otherwise) { require(device >= 0 && device < device_count(), otherwise); }

Device& device_state(int device) {
  require_device(device);
  return global<std::map<int, Device>>()[device];
}

extern "C" {

hipError_t hipInit(unsigned flags) {
  return call([&] { require(flags == 0); });
}

hipError_t hipGetDeviceCount(int* count) { return give(count, device_count()); }
hipError_t hipGetDevice(int* device) { return give(device, current_device); }
hipError_t hipChooseDevice(int* device, const hipDeviceProp_t*) { return give(device, 0); }  // all are alike

hipError_t hipSetDevice(int device) {
  return call([&] {
    require_device(device);
    current_device = device;
  });
}

hipError_t hipDeviceGet(hipDevice_t* device, int ordinal) {
  return call([&] {
    require(device);
    require_device(ordinal);
    *device = ordinal;
  });
}

hipError_t hipDeviceSynchronize() {
  return call([&] {
    forbid_during_any_capture(hipErrorStreamCaptureUnsupported);
    synchronize_device(current_device);
  });
}

hipError_t hipDeviceReset() {
  return call([&] {
    synchronize_device(current_device);
    destroy_streams(current_device);
    free_device_memory(current_device);
    device_state() = {};
  });
}

hipError_t hipSetDeviceFlags(unsigned flags) {
  return call([&] {
    const unsigned schedule = flags & hipDeviceScheduleMask;
    require(!(flags & ~(hipDeviceScheduleMask | hipDeviceMapHost | hipDeviceLmemResizeToMax)));
    require(!(schedule & (schedule - 1)));
    device_state().flags = schedule;  // ROCm forgets the others
  });
}

hipError_t hipGetDeviceFlags(unsigned* flags) {
  return call([&] {
    require(flags);
    *flags = device_state().flags;
  });
}

hipError_t hipDeviceSetLimit(hipLimit_t limit, size_t value) {
  return call([&] {
    const bool stack = limit == hipLimitStackSize;
    require(!stack || value < 128 << 10);
    limit_value(limit) = stack ? round_up(value, 16) : value;
  });
}

hipError_t hipDeviceGetLimit(size_t* value, hipLimit_t limit) {
  return call([&] {
    require(value);
    *value = limit_value(limit);
  });
}

// ROCm checks these two settings and does not keep them.
hipError_t hipDeviceSetCacheConfig(hipFuncCache_t config) {
  return call([&] { require(config <= hipFuncCachePreferEqual); });
}

hipError_t hipDeviceSetSharedMemConfig(hipSharedMemConfig config) {
  return call([&] { require(config <= hipSharedMemBankSizeEightByte); });
}

hipError_t hipDeviceGetCacheConfig(hipFuncCache_t* config) { return give(config, hipFuncCachePreferNone); }
hipError_t hipDeviceGetSharedMemConfig(hipSharedMemConfig* config) {
  return give(config, hipSharedMemBankSizeFourByte);
}

hipError_t hipDeviceCanAccessPeer(int* can, int device, int peer) {
  return call([&] {
    require(can);
    if (device != peer) require_peers(device, peer);
    *can = device != peer;
  });
}

hipError_t hipDeviceEnablePeerAccess(int peer, unsigned flags) {
  return call([&] {
    require(flags == 0);
    require_peers(current_device, peer);
    require(device_state().peers.insert(peer).second, hipErrorPeerAccessAlreadyEnabled);
  });
}

hipError_t hipDeviceDisablePeerAccess(int peer) {
  return call([&] {
    require_peers(current_device, peer);
    require(device_state().peers.erase(peer), hipErrorPeerAccessNotEnabled);
  });
}

// The devices are linked by xGMI, whose number ROCm gives as the rank.
hipError_t hipDeviceGetP2PAttribute(int* value, hipDeviceP2PAttr attribute, int device, int peer) {
  return call([&] {
    require(value && attribute <= hipDevP2PAttrHipArrayAccessSupported);
    require_peers(device, peer);
    *value = attribute == hipDevP2PAttrPerformanceRank ? 4 : 1;
  });
}

}  // extern "C"
}  // namespace runtime
