// The driver API's contexts. In ROCm a context is only a name for its device, and owns nothing.
#include "runtime/devices.h"

namespace runtime {
namespace {

thread_local std::vector<hipCtx_t> context_stack;

hipCtx_t context_of(int device) { return reinterpret_cast<hipCtx_t>(&device_state(device)); }

int device_of(hipCtx_t context) {
  for (int device = 0; device < device_count(); ++device)
    if (context_of(device) == context) return device;
  fail(hipErrorInvalidContext);
}

void push_context(hipCtx_t context) {
  current_device = device_of(context);
  context_stack.push_back(context);
}

}  // namespace

extern "C" {

// Neither creating nor popping a context changes the current device.
hipError_t hipCtxCreate(hipCtx_t* context, unsigned flags, hipDevice_t device) {
  return call([&] {
    require_device(device, hipErrorInvalidValue);
    device_state(device).flags = flags;
    context_stack.push_back(*context = context_of(device));
  });
}

hipError_t hipCtxPopCurrent(hipCtx_t* context) {
  return call([&] {
    require(!context_stack.empty(), hipErrorInvalidContext);
    if (context) *context = context_stack.back();
    context_stack.pop_back();
  });
}

hipError_t hipCtxPushCurrent(hipCtx_t context) {
  return call([&] { push_context(context); });
}

hipError_t hipCtxSetCurrent(hipCtx_t context) {
  return call([&] {
    if (!context_stack.empty()) context_stack.pop_back();
    if (context) push_context(context);
  });
}

hipError_t hipCtxDestroy(hipCtx_t context) {
  return call([&] {
    require(context);
    if (!context_stack.empty() && context_stack.back() == context) context_stack.pop_back();
  });
}

hipError_t hipCtxGetCurrent(hipCtx_t* context) {
  return call([&] { *context = context_of(current_device); });
}

hipError_t hipCtxGetDevice(hipDevice_t* device) { return hipGetDevice(device); }
hipError_t hipCtxGetSharedMemConfig(hipSharedMemConfig* config) { return hipDeviceGetSharedMemConfig(config); }

hipError_t hipDevicePrimaryCtxRetain(hipCtx_t* context, hipDevice_t device) {
  return call([&] {
    require(context);
    *context = context_of(device);
  });
}

hipError_t hipDevicePrimaryCtxRelease(hipDevice_t device) {
  return call([&] { require_device(device); });
}

hipError_t hipDevicePrimaryCtxGetState(hipDevice_t device, unsigned* flags, int* active) {
  return call([&] {
    const Device& state = device_state(device);
    if (flags) *flags = 0;
    if (active) *active = state.active;
  });
}

// These succeed in ROCm, and do nothing.
hipError_t hipDevicePrimaryCtxReset(hipDevice_t) {
  return call([] {});
}
hipError_t hipCtxEnablePeerAccess(hipCtx_t, unsigned) {
  return call([] {});
}
hipError_t hipCtxDisablePeerAccess(hipCtx_t) {
  return call([] {});
}

}  // extern "C"
}  // namespace runtime
