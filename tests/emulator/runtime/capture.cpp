// Capturing the work of streams as a graph, and the calls that a capture forbids.
#include <utility>

#include "runtime/graphs.h"

namespace runtime {
namespace {

struct Captures {
  std::vector<std::shared_ptr<Capture>> open;
  unsigned long long begun = 0;
};

thread_local hipStreamCaptureMode thread_capture_mode = hipStreamCaptureModeGlobal;

[[noreturn]] void spoil(Capture& capture, hipError_t error) {
  capture.status = hipStreamCaptureStatusInvalidated;
  fail(error);
}

void begin_capture(hipStream_t handle, hipGraph_t graph, const Nodes& dependencies, hipStreamCaptureMode mode) {
  hipStream_t stream = resolve(handle);
  require(!is_null_stream(stream), hipErrorStreamCaptureUnsupported);
  require(mode <= hipStreamCaptureModeRelaxed);
  require(!stream->captured.open(), hipErrorIllegalState);
  Captures& captures = global<Captures>();
  auto capture = std::make_shared<Capture>(graph, stream, mode, std::this_thread::get_id(), ++captures.begun);
  stream->captured = {captures.open.emplace_back(capture), dependencies};
}

void add_dependencies(Nodes& nodes, const Nodes& more) {
  for (hipGraphNode_t node : more)
    if (!std::ranges::count(nodes, node)) nodes.push_back(node);
}

void mark_joined(const CapturePoint& point) {
  for (hipGraphNode_t node : point.nodes) std::erase(point.capture->unjoined, node);
}

}  // namespace

void capture_operation(CapturePoint& point, const Operation& operation) {
  require(point.capture->status == hipStreamCaptureStatusActive, hipErrorStreamCaptureInvalidated);
  mark_joined(point);
  point.nodes = {add_node(point.capture->graph, point.nodes, operation)};
  point.capture->unjoined.push_back(point.nodes[0]);
}

void join_capture(CapturePoint& stream, const CapturePoint& event) {
  if (!stream.open()) stream = event;
  if (stream.capture != event.capture) lack("a wait between two captures");
  add_dependencies(stream.nodes, event.nodes);
}

void forbid_during_any_capture(hipError_t error) {
  for (auto& capture : global<Captures>().open) spoil(*capture, error);
}

void forbid_during_strict_capture() {
  if (thread_capture_mode == hipStreamCaptureModeRelaxed) return;
  for (auto& capture : global<Captures>().open) {
    const bool own = capture->thread == std::this_thread::get_id() && capture->mode != hipStreamCaptureModeRelaxed;
    const bool global =
        capture->mode == hipStreamCaptureModeGlobal && thread_capture_mode == hipStreamCaptureModeGlobal;
    if (own || global) spoil(*capture, hipErrorStreamCaptureUnsupported);
  }
}

void forbid_if_captured(const CapturePoint& point, hipError_t error) {
  if (point.open()) spoil(*point.capture, error);
}

extern "C" {

hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode mode) {
  return call([&] { begin_capture(stream, new ihipGraph, {}, mode); });
}

hipError_t hipStreamBeginCaptureToGraph(hipStream_t stream, hipGraph_t graph, const hipGraphNode_t* after,
                                        const hipGraphEdgeData* edges, size_t count, hipStreamCaptureMode mode) {
  return call([&] {
    require(!edges, hipErrorNotSupported);
    require(graph && (after || count == 0));
    begin_capture(stream, graph, {after, after + count}, mode);
  });
}

hipError_t hipStreamEndCapture(hipStream_t handle, hipGraph_t* graph) {
  return call([&] {
    require(graph);
    hipStream_t stream = resolve(handle);
    require(stream->captured.open(), hipErrorIllegalState);
    Capture& capture = *stream->captured.capture;
    require(capture.origin == stream, hipErrorStreamCaptureUnmatched);
    require(capture.mode == hipStreamCaptureModeRelaxed || capture.thread == std::this_thread::get_id(),
            hipErrorStreamCaptureWrongThread);
    std::erase(global<Captures>().open, stream->captured.capture);
    *graph = nullptr;
    const hipStreamCaptureStatus status = std::exchange(capture.status, hipStreamCaptureStatusNone);
    require(status == hipStreamCaptureStatusActive, hipErrorStreamCaptureInvalidated);
    mark_joined(stream->captured);
    require(capture.unjoined.empty(), hipErrorStreamCaptureUnjoined);
    *graph = capture.graph;
  });
}

hipError_t hipStreamGetCaptureInfo_v2(hipStream_t stream, hipStreamCaptureStatus* status, unsigned long long* id,
                                      hipGraph_t* graph, const hipGraphNode_t** dependencies, size_t* count) {
  return call([&] {
    require(status);
    const CapturePoint& point = resolve(stream)->captured;
    *status = point.open() ? point.capture->status : hipStreamCaptureStatusNone;
    if (*status != hipStreamCaptureStatusActive) return;
    if (id) *id = point.capture->id;
    if (graph) *graph = point.capture->graph;
    if (dependencies) *dependencies = point.nodes.data();
    if (count) *count = point.nodes.size();
  });
}

hipError_t hipStreamGetCaptureInfo(hipStream_t stream, hipStreamCaptureStatus* status, unsigned long long* id) {
  return hipStreamGetCaptureInfo_v2(stream, status, id, nullptr, nullptr, nullptr);
}

hipError_t hipStreamIsCapturing(hipStream_t stream, hipStreamCaptureStatus* status) {
  return hipStreamGetCaptureInfo(stream, status, nullptr);
}

hipError_t hipStreamUpdateCaptureDependencies(hipStream_t stream, hipGraphNode_t* nodes, size_t count, unsigned flags) {
  return call([&] {
    CapturePoint& point = resolve(stream)->captured;
    require(point.open(), hipErrorIllegalState);
    require((nodes || count == 0) && flags <= hipStreamSetCaptureDependencies);
    const Nodes given(nodes, nodes + count);
    if (flags == hipStreamSetCaptureDependencies) {
      mark_joined(point);
      point.nodes.clear();
    }
    add_dependencies(point.nodes, given);
  });
}

hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode* mode) {
  return call([&] {
    require(mode && *mode <= hipStreamCaptureModeRelaxed);
    std::swap(*mode, thread_capture_mode);
  });
}

}  // extern "C"
}  // namespace runtime
