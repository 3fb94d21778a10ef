// Failing, the last error, and the names of errors.
#include <cstdlib>
#include <utility>

#include "runtime/api.h"

namespace runtime {
namespace {

thread_local hipError_t last_error = hipSuccess;

struct ErrorText {
  hipError_t error;
  const char *name, *description;
};

#define ERROR_TEXT(name, description) {name, #name, description}
const ErrorText error_texts[] = {
    ERROR_TEXT(hipSuccess, "no error"),
    ERROR_TEXT(hipErrorInvalidValue, "invalid argument"),
    ERROR_TEXT(hipErrorOutOfMemory, "out of memory"),
    ERROR_TEXT(hipErrorNotInitialized, "initialization error"),
    ERROR_TEXT(hipErrorInvalidConfiguration, "invalid configuration argument"),
    ERROR_TEXT(hipErrorInvalidPitchValue, "invalid pitch argument"),
    ERROR_TEXT(hipErrorInvalidSymbol, "invalid device symbol"),
    ERROR_TEXT(hipErrorInvalidDevicePointer, "invalid device pointer"),
    ERROR_TEXT(hipErrorInvalidMemcpyDirection, "invalid copy direction for memcpy"),
    ERROR_TEXT(hipErrorInvalidDeviceFunction, "invalid device function"),
    ERROR_TEXT(hipErrorNoDevice, "no ROCm-capable device is detected"),
    ERROR_TEXT(hipErrorInvalidDevice, "invalid device ordinal"),
    ERROR_TEXT(hipErrorInvalidImage, "device kernel image is invalid"),
    ERROR_TEXT(hipErrorInvalidContext, "invalid device context"),
    ERROR_TEXT(hipErrorNoBinaryForGpu, "no kernel image is available for execution on the device"),
    ERROR_TEXT(hipErrorUnsupportedLimit, "limit is not supported on this architecture"),
    ERROR_TEXT(hipErrorContextAlreadyInUse, "exclusive-thread device already in use by a different thread"),
    ERROR_TEXT(hipErrorFileNotFound, "file not found"),
    ERROR_TEXT(hipErrorInvalidHandle, "invalid resource handle"),
    ERROR_TEXT(hipErrorIllegalState, "the operation cannot be performed in the present state"),
    ERROR_TEXT(hipErrorNotFound, "named symbol not found"),
    ERROR_TEXT(hipErrorNotReady, "device not ready"),
    ERROR_TEXT(hipErrorIllegalAddress, "an illegal memory access was encountered"),
    ERROR_TEXT(hipErrorLaunchOutOfResources, "too many resources requested for launch"),
    ERROR_TEXT(hipErrorPeerAccessAlreadyEnabled, "peer access is already enabled"),
    ERROR_TEXT(hipErrorPeerAccessNotEnabled, "peer access has not been enabled"),
    ERROR_TEXT(hipErrorContextIsDestroyed, "context is destroyed"),
    ERROR_TEXT(hipErrorAssert, "device-side assert triggered"),
    ERROR_TEXT(hipErrorHostMemoryNotRegistered, "pointer does not correspond to a registered memory region"),
    ERROR_TEXT(hipErrorLaunchFailure, "unspecified launch failure"),
    ERROR_TEXT(hipErrorCooperativeLaunchTooLarge, "too many blocks in cooperative launch"),
    ERROR_TEXT(hipErrorNotSupported, "operation not supported"),
    ERROR_TEXT(hipErrorStreamCaptureUnsupported, "operation not permitted when stream is capturing"),
    ERROR_TEXT(hipErrorStreamCaptureInvalidated, "operation failed due to a previous error during capture"),
    ERROR_TEXT(hipErrorStreamCaptureUnmatched, "capture was not ended in the same stream as it began"),
    ERROR_TEXT(hipErrorStreamCaptureUnjoined, "capturing stream has unjoined work"),
    ERROR_TEXT(hipErrorStreamCaptureImplicit,
               "operation would make the legacy stream depend on a capturing blocking stream"),
    ERROR_TEXT(hipErrorCapturedEvent, "operation not permitted on an event last recorded in a capturing stream"),
    ERROR_TEXT(hipErrorStreamCaptureWrongThread,
               "attempt to terminate a thread-local capture sequence from another thread"),
    ERROR_TEXT(hipErrorGraphExecUpdateFailure,
               "the graph update was not performed because it included changes which violated constraints specific "
               "to instantiated graph update"),
    ERROR_TEXT(hipErrorUnknown, "unknown error"),
};

const ErrorText& text_of(hipError_t error) {
  for (const ErrorText& text : error_texts)
    if (text.error == error) return text;
  emulator::stop(emulator::Status::unsupported, "the emulator lacks the text of error %d", error);
}

}  // namespace

void fail(hipError_t error) { throw error; }

void require(bool condition, hipError_t otherwise) {
  if (!condition) fail(otherwise);
}

void lack(const char* what) { emulator::stop(emulator::Status::unsupported, "the emulator lacks %s", what); }

std::mutex& lock() { return global<std::mutex>(); }

hipError_t call(void (*body)(void*), void* closure) {
  hipError_t result = hipSuccess;
  try {
    std::lock_guard guard(lock());
    body(closure);
  } catch (hipError_t error) {
    result = error;
  }
  // Before ROCm 7, a call that succeeds erases the error of an earlier one, unless 6.4's switch is on.
  static const char* const preview = std::getenv("DEBUG_HIP_7_PREVIEW");
  const bool keeps_errors = rocm7 || (preview && std::atoi(preview) & 1);
  if (!keeps_errors || (result != hipSuccess && result != hipErrorNotReady)) last_error = result;
  return result;
}

extern "C" {

hipError_t hipGetLastError() { return std::exchange(last_error, hipSuccess); }
hipError_t hipPeekAtLastError() { return last_error; }
const char* hipGetErrorName(hipError_t error) { return text_of(error).name; }
const char* hipGetErrorString(hipError_t error) { return text_of(error).description; }

hipError_t hipDrvGetErrorName(hipError_t error, const char** name) {
  if (name) *name = hipGetErrorName(error);
  return name ? hipSuccess : hipErrorInvalidValue;
}

hipError_t hipDrvGetErrorString(hipError_t error, const char** description) {
  if (description) *description = hipGetErrorString(error);
  return description ? hipSuccess : hipErrorInvalidValue;
}

}  // extern "C"
}  // namespace runtime
