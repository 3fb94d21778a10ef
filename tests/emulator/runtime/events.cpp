#include "runtime/streams.h"

namespace runtime {
namespace {

// Done once the event's latest record is, in whichever process that was made.
std::shared_ptr<Command> completion(hipEvent_t event) {
  SharedEvent* shared = event->shared;
  if (!shared) return event->record;
  return enqueue([shared, goal = shared->submitted.load()] { return shared->done >= goal; }, {event->record});
}

}  // namespace

hipEvent_t create_event(unsigned flags) { return new ihipEvent_t{current_device, flags}; }

void require_event(hipEvent_t event) { require(event && !event->destroyed, hipErrorInvalidHandle); }

std::shared_ptr<Command> record_event(hipEvent_t event, Commands after) {
  SharedEvent* shared = event->shared;
  const unsigned long number = shared ? ++shared->submitted : 0;
  const auto note_time = [=] {
    event->time = std::chrono::steady_clock::now();
    if (shared) shared->done = number;
    return true;
  };
  return event->record = enqueue(note_time, after);
}

extern "C" {

hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned flags) {
  return call([&] {
    const unsigned release = flags & (hipEventReleaseToDevice | hipEventReleaseToSystem | hipEventDisableSystemFence);
    require(event && !(release & (release - 1)));
    require(!(flags & ~(release | hipEventBlockingSync | hipEventDisableTiming | hipEventInterprocess)));
    require(!(flags & hipEventInterprocess) || flags & hipEventDisableTiming);
    *event = create_event(flags);
  });
}

hipError_t hipEventCreate(hipEvent_t* event) { return hipEventCreateWithFlags(event, hipEventDefault); }

hipError_t hipEventDestroy(hipEvent_t event) {
  return call([&] {
    require_event(event);
    event->destroyed = true;
  });
}

hipError_t hipEventRecordWithFlags(hipEvent_t event, hipStream_t handle, unsigned flags) {
  return call([&] {
    require(flags <= hipEventRecordExternal);
    require_event(event);
    hipStream_t stream = resolve(handle);
    event->captured = stream->captured;
    if (stream->captured.open()) {
      if (flags == hipEventRecordExternal) lack("the capture of an external event");
      return;
    }
    require(event->device == stream->device, hipErrorInvalidHandle);
    stream->last = record_event(event, predecessors(stream));
  });
}

hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream) {
  return hipEventRecordWithFlags(event, stream, hipEventRecordDefault);
}

hipError_t hipStreamWaitEvent(hipStream_t handle, hipEvent_t event, unsigned flags) {
  return call([&] {
    require_event(event);
    hipStream_t stream = resolve(handle);
    if (flags != 0) lack("waiting for an external event");
    if (event->captured.open()) {
      require(!is_null_stream(stream), hipErrorInvalidHandle);
      join_capture(stream->captured, event->captured);
    } else {
      // This is not captured: an event from outside leaves no trace in the graph.
      stream->last = enqueue(nullptr, {stream->last, completion(event)});
    }
  });
}

hipError_t hipEventSynchronize(hipEvent_t event) {
  return call([&] {
    require_event(event);
    forbid_if_captured(event->captured, hipErrorCapturedEvent);
    wait_for(completion(event));
  });
}

hipError_t hipEventQuery(hipEvent_t event) {
  return call([&] {
    require_event(event);
    forbid_if_captured(event->captured, hipErrorCapturedEvent);
    require(poll(completion(event)), hipErrorNotReady);
  });
}

hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start, hipEvent_t stop) {
  return call([&] {
    require(milliseconds);
    for (hipEvent_t event : {start, stop}) {
      require_event(event);
      require(event->record && !(event->flags & hipEventDisableTiming), hipErrorInvalidHandle);
    }
    require(start->device == stop->device, hipErrorInvalidHandle);
    require(poll(start->record) && poll(stop->record), hipErrorNotReady);
    *milliseconds = std::chrono::duration<float, std::milli>(stop->time - start->time).count();
  });
}

}  // extern "C"
}  // namespace runtime
