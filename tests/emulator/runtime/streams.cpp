#include "runtime/streams.h"

#include <set>

#include "runtime/memory.h"

namespace runtime {
namespace {

constexpr int highest_priority = -1, lowest_priority = 1;

struct Streams {
  std::set<hipStream_t> live;
  std::map<int, hipStream_t> null;  // by device
};

thread_local std::map<int, hipStream_t> per_thread_streams;

hipStream_t create_stream(unsigned flags, int priority) {
  return *global<Streams>().live.insert(new ihipStream_t{current_device, flags, priority}).first;
}

hipStream_t implicit_stream(std::map<int, hipStream_t>& by_device) {
  hipStream_t& stream = by_device[current_device];
  if (!global<Streams>().live.contains(stream)) stream = create_stream(hipStreamDefault, 0);
  return stream;
}

template <class T>
hipError_t get_member(hipStream_t stream, T ihipStream_t::* member, T* value) {
  return call([&] {
    require(value);
    *value = resolve(stream)->*member;
  });
}

template <class T>
hipError_t write_value(hipStream_t stream, void* address, T value) {
  return call([&] {
    require_allocated(address, sizeof value);
    submit(stream, [=] { return *static_cast<T*>(address) = value, true; });
  });
}

template <class T>
hipError_t wait_value(hipStream_t stream, void* address, T value, unsigned condition, T mask) {
  return call([&] {
    require_allocated(address, sizeof value);
    require(condition <= hipStreamWaitValueNor);
    submit(stream, [=]() -> bool {
      const T seen = *static_cast<volatile T*>(address) & mask;
      if (condition == hipStreamWaitValueGte) return seen >= value;
      if (condition == hipStreamWaitValueEq) return seen == value;
      return condition == hipStreamWaitValueAnd ? seen & value : ~(seen | value) & mask;
    });
  });
}

}  // namespace

hipStream_t resolve(hipStream_t stream) {
  const bool unnamed = !stream || stream == hipStreamLegacy;
  if (stream == hipStreamPerThread || (unnamed && per_thread_default_stream))
    return implicit_stream(per_thread_streams);
  if (unnamed) return implicit_stream(global<Streams>().null);
  if (global<Streams>().live.contains(stream)) return stream;
  if (rocm7) emulator::stop(emulator::Status::memory_fault, "%p is no stream, and ROCm 7 does not check that", stream);
  fail(hipErrorContextIsDestroyed);
}

bool is_null_stream(hipStream_t stream) { return global<Streams>().null[stream->device] == stream; }

Commands predecessors(hipStream_t stream) {
  Commands commands{stream->last};
  if (stream->flags == hipStreamNonBlocking) return commands;
  for (hipStream_t other : global<Streams>().live)
    if (other->device == stream->device && other->flags != hipStreamNonBlocking &&
        is_null_stream(stream) != is_null_stream(other))
      commands.push_back(other->last);
  return commands;
}

void submit(hipStream_t handle, Work work, Commands also_after) {
  hipStream_t stream = resolve(handle);
  if (stream->captured.open()) lack("the capture of this call");
  for (auto& command : predecessors(stream)) also_after.push_back(command);
  stream->last = enqueue(std::move(work), std::move(also_after));
}

void submit(hipStream_t handle, const Operation& operation) {
  hipStream_t stream = resolve(handle);
  if (stream->captured.open())
    capture_operation(stream->captured, operation);
  else
    submit(stream, operation.work);
}

void synchronize(hipStream_t handle) {
  hipStream_t stream = resolve(handle);
  for (auto& command : is_null_stream(stream) ? predecessors(stream) : Commands{stream->last}) wait_for(command);
}

void synchronize_device(int device) {
  for (hipStream_t stream : std::set(global<Streams>().live))
    if (stream->device == device) wait_for(stream->last);
}

void destroy_streams(int device) {
  std::erase_if(global<Streams>().live, [&](hipStream_t stream) { return stream->device == device; });
}

Operation host_operation(const hipHostNodeParams& host) {
  require(host.fn);
  return {{.type = hipGraphNodeTypeHost, .host = host}, host_work([host] { host.fn(host.userData); })};
}

extern "C" {

hipError_t hipStreamCreateWithPriority(hipStream_t* stream, unsigned flags, int priority) {
  return call([&] {
    require(stream && flags <= hipStreamNonBlocking);
    *stream = create_stream(flags, std::clamp(priority, highest_priority, lowest_priority));
  });
}

hipError_t hipStreamCreateWithFlags(hipStream_t* stream, unsigned flags) {
  return hipStreamCreateWithPriority(stream, flags, 0);
}

hipError_t hipStreamCreate(hipStream_t* stream) { return hipStreamCreateWithFlags(stream, hipStreamDefault); }

// ROCm waits for the stream's work here.
hipError_t hipStreamDestroy(hipStream_t stream) {
  return call([&] {
    require(stream && stream != hipStreamLegacy && stream != hipStreamPerThread, hipErrorInvalidHandle);
    synchronize(stream);
    global<Streams>().live.erase(stream);
  });
}

hipError_t hipDeviceGetStreamPriorityRange(int* least, int* greatest) {
  return call([&] {
    if (least) *least = lowest_priority;
    if (greatest) *greatest = highest_priority;
  });
}

hipError_t hipStreamGetFlags(hipStream_t stream, unsigned* flags) {
  return get_member(stream, &ihipStream_t::flags, flags);
}

hipError_t hipStreamGetPriority(hipStream_t stream, int* priority) {
  return get_member(stream, &ihipStream_t::priority, priority);
}

hipError_t hipStreamGetDevice(hipStream_t stream, hipDevice_t* device) {
  return get_member(stream, &ihipStream_t::device, device);
}

// rocPRIM asks this before each algorithm.
int hipGetStreamDeviceId(hipStream_t stream) {
  int device = -1;
  (void)hipStreamGetDevice(stream, &device);
  return device;
}

hipError_t hipStreamSynchronize(hipStream_t stream) {
  return call([&] {
    forbid_if_captured(resolve(stream)->captured, hipErrorStreamCaptureUnsupported);
    if (!is_null_stream(resolve(stream))) forbid_during_strict_capture();
    synchronize(stream);
  });
}

hipError_t hipStreamQuery(hipStream_t stream) {
  return call([&] {
    forbid_if_captured(resolve(stream)->captured, hipErrorStreamCaptureUnsupported);
    if (is_null_stream(resolve(stream))) submit(stream, Work());
    require(poll(resolve(stream)->last), hipErrorNotReady);
  });
}

hipError_t hipLaunchHostFunc(hipStream_t stream, hipHostFn_t function, void* data) {
  return call([&] { submit(stream, host_operation({function, data})); });
}

hipError_t hipStreamAddCallback(hipStream_t stream, hipStreamCallback_t callback, void* data, unsigned flags) {
  return call([&] {
    require(callback && flags == 0);
    if (rocm7) forbid_if_captured(resolve(stream)->captured, hipErrorStreamCaptureUnsupported);
    submit(stream, host_work([=] { callback(stream, hipSuccess, data); }));
  });
}

hipError_t hipStreamWriteValue32(hipStream_t stream, void* address, uint32_t value, unsigned) {
  return write_value(stream, address, value);
}

hipError_t hipStreamWriteValue64(hipStream_t stream, void* address, uint64_t value, unsigned) {
  return write_value(stream, address, value);
}

hipError_t hipStreamWaitValue32(hipStream_t stream, void* address, uint32_t value, unsigned condition, uint32_t mask) {
  return wait_value(stream, address, value, condition, mask);
}

hipError_t hipStreamWaitValue64(hipStream_t stream, void* address, uint64_t value, unsigned condition, uint64_t mask) {
  return wait_value(stream, address, value, condition, mask);
}

}  // extern "C"
}  // namespace runtime
