// hipMemset and its kin.
#include "runtime/memory.h"
#include "runtime/streams.h"

namespace runtime {
namespace {

// The members' order differs between releases.
hipMemsetParams planar_fill(void* address, size_t pitch, unsigned value, unsigned element, size_t width,
                            size_t height) {
  hipMemsetParams fill{};
  fill.dst = address;
  fill.pitch = pitch;
  fill.value = value;
  fill.elementSize = element;
  fill.width = width;
  fill.height = height;
  return fill;
}

void fill_async(void* address, size_t pitch, unsigned value, unsigned element, hipExtent extent, hipStream_t stream) {
  if (!extent.width || !extent.height) return;
  submit(stream, fill_operation(planar_fill(address, pitch, value, element, extent.width, extent.height)));
}

void fill_linear(void* address, unsigned value, unsigned element, size_t count, hipStream_t stream) {
  fill_async(address, 0, value, element, {count, 1}, stream);
}

void fill_volume(const hipPitchedPtr& memory, int value, const hipExtent& extent, hipStream_t stream) {
  for (size_t z = 0; z < extent.depth; ++z)
    fill_async(static_cast<char*>(memory.ptr) + z * memory.pitch * memory.ysize, memory.pitch, value, 1, extent,
               stream);
}

// The host does not wait if the memory is the device's and the fill starts where the allocation does.
void finish_fill(const void* address) {
  const Allocation* allocation = find_allocation(address);
  if (allocation && (allocation->type != hipMemoryTypeDevice || allocation->base != address)) synchronize(nullptr);
}

}  // namespace

Operation fill_operation(const hipMemsetParams& fill) {
  const size_t row_bytes = fill.width * fill.elementSize;
  require(fill.elementSize == 1 || fill.elementSize == 2 || fill.elementSize == 4);
  require(fill.width && fill.height && (fill.height == 1 || fill.pitch >= row_bytes));
  require_allocated(fill.dst, (fill.height - 1) * fill.pitch + row_bytes);
  return {{.type = hipGraphNodeTypeMemset, .memset = fill}, [fill, row_bytes] {
            for (size_t y = 0; y < fill.height; ++y) {
              char* row = static_cast<char*>(fill.dst) + y * fill.pitch;
              memcpy(row, &fill.value, fill.elementSize);
              for (size_t done = fill.elementSize; done < row_bytes; done *= 2)
                memcpy(row + done, row, std::min(done, row_bytes - done));
            }
            return true;
          }};
}

// A function and its asynchronous form.
#define FILL_FUNCTIONS(name, address, fill, ...)                \
  hipError_t name(__VA_ARGS__) {                                \
    return call([&, stream = hipStream_t()] {                   \
      forbid_during_any_capture(hipErrorStreamCaptureImplicit); \
      fill;                                                     \
      finish_fill(address);                                     \
    });                                                         \
  }                                                             \
  hipError_t name##Async(__VA_ARGS__, hipStream_t stream) {     \
    return call([&] { fill; });                                 \
  }

extern "C" {

FILL_FUNCTIONS(hipMemset, to, fill_linear(to, value, 1, count, stream), void* to, int value, size_t count)
FILL_FUNCTIONS(hipMemsetD8, to, fill_linear(to, value, 1, count, stream), void* to, unsigned char value, size_t count)
FILL_FUNCTIONS(hipMemsetD16, to, fill_linear(to, value, 2, count, stream), void* to, unsigned short value, size_t count)
FILL_FUNCTIONS(hipMemsetD32, to, fill_linear(to, value, 4, count, stream), void* to, int value, size_t count)
FILL_FUNCTIONS(hipMemset2D, to, fill_async(to, pitch, value, 1, {width, height}, stream), void* to, size_t pitch,
               int value, size_t width, size_t height)
FILL_FUNCTIONS(hipMemset3D, to.ptr, fill_volume(to, value, extent, stream), hipPitchedPtr to, int value,
               hipExtent extent)

}  // extern "C"
}  // namespace runtime
