// Streams and events, and their capture into graphs. Neither is ever deleted, so that a stale handle is known.
#pragma once
#include <atomic>
#include <chrono>
#include <thread>

#include "runtime/operations.h"

namespace runtime {

using Nodes = std::vector<hipGraphNode_t>;

struct Capture {
  hipGraph_t graph;
  hipStream_t origin;
  hipStreamCaptureMode mode;
  std::thread::id thread;
  unsigned long long id;
  hipStreamCaptureStatus status = hipStreamCaptureStatusActive;
  Nodes unjoined;  // captured, and so far nothing in a stream comes after them
};

// A place in a capture: what comes next depends on these nodes.
struct CapturePoint {
  std::shared_ptr<Capture> capture;
  Nodes nodes;

  bool open() const { return capture && capture->status != hipStreamCaptureStatusNone; }
};

// The counts of an event's records, in memory that processes share.
struct SharedEvent {
  std::atomic<unsigned long> submitted, done;
};

}  // namespace runtime

struct ihipStream_t {
  int device;
  unsigned flags = hipStreamDefault;
  int priority = 0;
  std::shared_ptr<runtime::Command> last;
  runtime::CapturePoint captured;
};

struct ihipEvent_t {
  int device;
  unsigned flags;
  std::shared_ptr<runtime::Command> record;
  std::chrono::steady_clock::time_point time;
  runtime::CapturePoint captured;
  runtime::SharedEvent* shared = nullptr;
  bool destroyed = false;
};

namespace runtime {

// Set during a call to a function whose name ends in _spt.
inline thread_local bool per_thread_default_stream = false;

// The stream that a handle means: null, hipStreamLegacy and hipStreamPerThread too.
hipStream_t resolve(hipStream_t);
bool is_null_stream(hipStream_t);

// What new work in a stream has to wait for. The null stream and the blocking streams of a device wait for each other.
Commands predecessors(hipStream_t);

// Queues work behind that of the stream. A stream that is being captured takes only operations.
void submit(hipStream_t, Work, Commands also_after = {});
void submit(hipStream_t, const Operation&);

void synchronize(hipStream_t);
void synchronize_device(int device);
void destroy_streams(int device);

hipEvent_t create_event(unsigned flags);
void require_event(hipEvent_t);
std::shared_ptr<Command> record_event(hipEvent_t, Commands after);

void capture_operation(CapturePoint&, const Operation&);
void join_capture(CapturePoint& stream, const CapturePoint& event);

// Each of these fails the call if a capture forbids it, and spoils that capture.
void forbid_during_any_capture(hipError_t);
void forbid_during_strict_capture();
void forbid_if_captured(const CapturePoint&, hipError_t);

}  // namespace runtime
