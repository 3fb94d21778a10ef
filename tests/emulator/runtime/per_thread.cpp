// The functions that -fgpu-default-stream=per-thread calls: the same ones, with another default stream.
#include "runtime/streams.h"

namespace runtime {
namespace {

template <class... Parameters>
struct PerThread {
  template <hipError_t (*function)(Parameters...)>
  static hipError_t forward(Parameters... arguments) {
    per_thread_default_stream = true;
    const hipError_t result = function(arguments...);
    per_thread_default_stream = false;
    return result;
  }
};

// Picks the C function among the templates of the same name, by the parameters of its twin.
template <class... Parameters>
PerThread<Parameters...> twin_of(hipError_t (*)(Parameters...));

}  // namespace

// An indirect function needs no list of parameters: the loader asks the resolver for its code.
#define PER_THREAD(name)                                                                            \
  extern "C" void* resolve_##name() { return (void*)decltype(twin_of(name##_spt))::forward<name>; } \
  EXPORTED void name##_per_thread() __asm__(#name "_spt") __attribute__((ifunc("resolve_" #name)));

PER_THREAD(hipEventRecord)
PER_THREAD(hipGraphLaunch)
PER_THREAD(hipLaunchCooperativeKernel)
PER_THREAD(hipLaunchHostFunc)
PER_THREAD(hipLaunchKernel)
PER_THREAD(hipMemcpy)
PER_THREAD(hipMemcpy2D)
PER_THREAD(hipMemcpy2DAsync)
PER_THREAD(hipMemcpy3D)
PER_THREAD(hipMemcpy3DAsync)
PER_THREAD(hipMemcpyAsync)
PER_THREAD(hipMemcpyFromSymbol)
PER_THREAD(hipMemcpyFromSymbolAsync)
PER_THREAD(hipMemcpyToSymbol)
PER_THREAD(hipMemcpyToSymbolAsync)
PER_THREAD(hipMemset)
PER_THREAD(hipMemset2D)
PER_THREAD(hipMemset2DAsync)
PER_THREAD(hipMemset3D)
PER_THREAD(hipMemset3DAsync)
PER_THREAD(hipMemsetAsync)
PER_THREAD(hipStreamAddCallback)
PER_THREAD(hipStreamBeginCapture)
PER_THREAD(hipStreamEndCapture)
PER_THREAD(hipStreamGetCaptureInfo)
PER_THREAD(hipStreamGetCaptureInfo_v2)
PER_THREAD(hipStreamGetFlags)
PER_THREAD(hipStreamGetPriority)
PER_THREAD(hipStreamIsCapturing)
PER_THREAD(hipStreamQuery)
PER_THREAD(hipStreamSynchronize)
PER_THREAD(hipStreamWaitEvent)

}  // namespace runtime
