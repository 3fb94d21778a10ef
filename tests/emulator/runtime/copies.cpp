// Copies of one, two and three dimensions. Each is described as one of three.
#include "runtime/memory.h"
#include "runtime/modules.h"
#include "runtime/streams.h"

namespace runtime {
namespace {

using Source = std::conditional_t<rocm7, const void*, void*>;

// Up to this size, a linear copy from pageable memory goes through a buffer and the host goes on.
constexpr size_t staging_bytes = 1 << 20;

// One end of a copy.
struct Rows {
  char* first;
  size_t pitch, slice_pitch;

  Rows(const hipPitchedPtr& memory, const hipPos& start, const hipExtent& extent)
      : pitch(memory.pitch ? memory.pitch : extent.width),
        slice_pitch(pitch * (memory.ysize ? memory.ysize : extent.height)) {
    require(memory.ptr && start.x + extent.width <= pitch);
    require(pitch >= memory.xsize, hipErrorInvalidPitchValue);
    first = static_cast<char*>(memory.ptr) + start.z * slice_pitch + start.y * pitch + start.x;
    if (find_allocation(memory.ptr))
      require_allocated(first, at(extent.height - 1, extent.depth - 1) + extent.width - first);
  }

  char* at(size_t y, size_t z) const { return first + z * slice_pitch + y * pitch; }
};

hipMemoryType type_at(const void* address) {
  const Allocation* allocation = find_allocation(address);
  return allocation ? allocation->type : hipMemoryTypeUnregistered;
}

bool is_empty(const hipExtent& extent) { return !extent.width || !extent.height || !extent.depth; }

// The host does not wait for a copy within a device.
void copy_now(const hipMemcpy3DParms& copy, hipStream_t stream = nullptr) {
  forbid_during_any_capture(hipErrorStreamCaptureImplicit);
  submit(stream, copy_operation(copy));
  const Allocation *from = find_allocation(copy.srcPtr.ptr), *to = find_allocation(copy.dstPtr.ptr);
  const bool within_device = type_at(copy.srcPtr.ptr) == hipMemoryTypeDevice &&
                             type_at(copy.dstPtr.ptr) == hipMemoryTypeDevice && from->device == to->device;
  if (!within_device) synchronize(stream);
}

// Unlike CUDA, ROCm reads the pageable source of a pitched copy after the call has returned.
void copy_pitched_async(const hipMemcpy3DParms& copy, hipStream_t stream) {
  submit(stream, copy_operation(copy));
  if (!resolve(stream)->captured.open() && !find_allocation(copy.dstPtr.ptr)) synchronize(stream);
}

void copy_linear_async(const hipMemcpy3DParms& copy, hipStream_t stream) {
  const auto* from = static_cast<const char*>(copy.srcPtr.ptr);
  void* to = copy.dstPtr.ptr;
  const Operation operation = copy_operation(copy);
  if (resolve(stream)->captured.open() || is_empty(copy.extent)) return submit(stream, operation);
  if (!find_allocation(from) && type_at(to) == hipMemoryTypeDevice && copy.extent.width <= staging_bytes)
    return submit(stream, [to, staged = std::string(from, copy.extent.width)] {
      return memcpy(to, staged.data(), staged.size()), true;
    });
  submit(stream, operation);
  if (type_at(from) != hipMemoryTypeDevice && type_at(to) != hipMemoryTypeDevice) return synchronize(stream);
  if (!find_allocation(from) || !find_allocation(to)) synchronize(stream);
}

hipMemcpy3DParms planar_copy(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                             size_t height, hipMemcpyKind kind) {
  require(!height || (width <= to_pitch && width <= from_pitch), hipErrorInvalidPitchValue);
  return {.srcPtr = {const_cast<void*>(from), from_pitch, width, height},
          .dstPtr = {to, to_pitch, width, height},
          .extent = {width, height, 1},
          .kind = kind};
}

// The driver API's descriptions of two and of three dimensions name these members alike.
template <class Description>
hipMemcpy3DParms driver_copy(const Description* d) {
  require(d);
  if (d->srcMemoryType == hipMemoryTypeArray || d->dstMemoryType == hipMemoryTypeArray) lack("arrays");
  void* from = d->srcMemoryType == hipMemoryTypeHost ? const_cast<void*>(d->srcHost) : d->srcDevice;
  hipMemcpy3DParms copy{.srcPos = {d->srcXInBytes, d->srcY},
                        .srcPtr = {from, d->srcPitch},
                        .dstPos = {d->dstXInBytes, d->dstY},
                        .dstPtr = {d->dstMemoryType == hipMemoryTypeHost ? d->dstHost : d->dstDevice, d->dstPitch},
                        .extent = {d->WidthInBytes, d->Height, 1},
                        .kind = hipMemcpyDefault};
  if constexpr (std::is_same_v<Description, HIP_MEMCPY3D>) {
    copy.srcPos.z = d->srcZ;
    copy.dstPos.z = d->dstZ;
    copy.srcPtr.ysize = d->srcHeight;
    copy.dstPtr.ysize = d->dstHeight;
    copy.extent.depth = d->Depth;
  }
  return copy;
}

const hipMemcpy3DParms& given_copy(const hipMemcpy3DParms* copy) {
  require(copy);
  return *copy;
}

hipMemcpy3DParms peer_copy(void* to, int to_device, const void* from, int from_device, size_t bytes) {
  require_device(to_device);
  require_device(from_device);
  return linear_copy(to, from, bytes, hipMemcpyDeviceToDevice);
}

// Unlike CUDA, ROCm refuses hipMemcpyDefault for a symbol.
void* in_symbol(const void* symbol, size_t bytes, size_t offset, hipMemcpyKind kind, hipMemcpyKind host_kind) {
  require(kind == host_kind || kind == hipMemcpyDeviceToDevice || kind == hipMemcpyDeviceToDeviceNoCU,
          hipErrorInvalidMemcpyDirection);
  const emulator::Symbol variable = find_variable(symbol);
  require(offset + bytes <= variable.size);
  return variable.address + offset;
}

}  // namespace

// ROCm goes by the pointers and not by the kind, unless neither pointer is one that it knows.
Operation copy_operation(const hipMemcpy3DParms& copy) {
  if (copy.srcArray || copy.dstArray) lack("arrays");
  require(copy.kind <= hipMemcpyDefault || copy.kind == hipMemcpyDeviceToDeviceNoCU, hipErrorInvalidMemcpyDirection);
  const hipGraphNodeParams parameters{.type = hipGraphNodeTypeMemcpy, .memcpy = {.copyParams = copy}};
  if (is_empty(copy.extent)) return {parameters};
  const Rows from(copy.srcPtr, copy.srcPos, copy.extent), to(copy.dstPtr, copy.dstPos, copy.extent);
  require(find_allocation(from.first) || find_allocation(to.first) || copy.kind == hipMemcpyHostToHost ||
          copy.kind == hipMemcpyDefault);
  return {parameters, [from, to, extent = copy.extent] {
            for (size_t z = 0; z < extent.depth; ++z)
              for (size_t y = 0; y < extent.height; ++y) memmove(to.at(y, z), from.at(y, z), extent.width);
            return true;
          }};
}

hipMemcpy3DParms linear_copy(void* to, const void* from, size_t bytes, hipMemcpyKind kind) {
  return planar_copy(to, bytes, from, bytes, bytes, 1, kind);
}

hipMemcpy3DParms copy_to_symbol(const void* symbol, const void* from, size_t bytes, size_t offset, hipMemcpyKind kind) {
  return linear_copy(in_symbol(symbol, bytes, offset, kind, hipMemcpyHostToDevice), from, bytes, kind);
}

hipMemcpy3DParms copy_from_symbol(void* to, const void* symbol, size_t bytes, size_t offset, hipMemcpyKind kind) {
  return linear_copy(to, in_symbol(symbol, bytes, offset, kind, hipMemcpyDeviceToHost), bytes, kind);
}

// A function and its asynchronous form.
#define COPY_FUNCTIONS(name, copy_async, description, ...)  \
  hipError_t name(__VA_ARGS__) {                            \
    return call([&] { copy_now(description); });            \
  }                                                         \
  hipError_t name##Async(__VA_ARGS__, hipStream_t stream) { \
    return call([&] { copy_async(description, stream); });  \
  }

extern "C" {

COPY_FUNCTIONS(hipMemcpy, copy_linear_async, linear_copy(to, from, bytes, kind), void* to, const void* from,
               size_t bytes, hipMemcpyKind kind)
COPY_FUNCTIONS(hipMemcpyHtoD, copy_linear_async, linear_copy(to, from, bytes, hipMemcpyHostToDevice), void* to,
               Source from, size_t bytes)
COPY_FUNCTIONS(hipMemcpyDtoH, copy_linear_async, linear_copy(to, from, bytes, hipMemcpyDeviceToHost), void* to,
               void* from, size_t bytes)
COPY_FUNCTIONS(hipMemcpyDtoD, copy_linear_async, linear_copy(to, from, bytes, hipMemcpyDeviceToDevice), void* to,
               void* from, size_t bytes)
COPY_FUNCTIONS(hipMemcpyPeer, copy_linear_async, peer_copy(to, to_device, from, from_device, bytes), void* to,
               int to_device, const void* from, int from_device, size_t bytes)
COPY_FUNCTIONS(hipMemcpyToSymbol, copy_linear_async, copy_to_symbol(symbol, from, bytes, offset, kind),
               const void* symbol, const void* from, size_t bytes, size_t offset, hipMemcpyKind kind)
COPY_FUNCTIONS(hipMemcpyFromSymbol, copy_linear_async, copy_from_symbol(to, symbol, bytes, offset, kind), void* to,
               const void* symbol, size_t bytes, size_t offset, hipMemcpyKind kind)
COPY_FUNCTIONS(hipMemcpy2D, copy_pitched_async, planar_copy(to, to_pitch, from, from_pitch, width, height, kind),
               void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width, size_t height,
               hipMemcpyKind kind)
COPY_FUNCTIONS(hipMemcpy3D, copy_pitched_async, given_copy(copy), const hipMemcpy3DParms* copy)
COPY_FUNCTIONS(hipMemcpyParam2D, copy_pitched_async, driver_copy(copy), const hip_Memcpy2D* copy)
COPY_FUNCTIONS(hipDrvMemcpy3D, copy_pitched_async, driver_copy(copy), const HIP_MEMCPY3D* copy)

hipError_t hipDrvMemcpy2DUnaligned(const hip_Memcpy2D* copy) { return hipMemcpyParam2D(copy); }

hipError_t hipMemcpyWithStream(void* to, const void* from, size_t bytes, hipMemcpyKind kind, hipStream_t stream) {
  return call([&] { copy_now(linear_copy(to, from, bytes, kind), stream); });
}

}  // extern "C"
}  // namespace runtime
