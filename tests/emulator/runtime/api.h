// What every function of the HIP API shares: the lock, the way to fail, and the current device.
// Checks and error codes follow ROCm's runtime (ROCm/clr), also where CUDA is more forgiving.
#pragma once
#include <algorithm>
#include <cstring>
#include <mutex>

#include "machine/machine.h"

#pragma GCC visibility push(default)
#include <hip/hip_runtime_api.h>
#pragma GCC visibility pop

// For the functions that the compiler's output calls and no header declares.
#define EXPORTED __attribute__((visibility("default")))

namespace runtime {

constexpr bool rocm7 = HIP_VERSION_MAJOR >= 7;

// Ends the call that is under way, which then returns the error.
[[noreturn]] void fail(hipError_t);
void require(bool condition, hipError_t otherwise = hipErrorInvalidValue);

// Ends the process: ROCm does this, and the emulator cannot.
[[noreturn]] void lack(const char* what);

// Guards all state of the runtime and of the machine.
std::mutex& lock();

hipError_t call(void (*body)(void*), void* closure);

// Runs the body of an API function under the lock, and keeps its result for hipGetLastError.
template <class Body>
hipError_t call(Body body) {
  return call([](void* closure) { (*static_cast<Body*>(closure))(); }, &body);
}

// The whole of a function that only gives a value.
template <class T, class Value>
hipError_t give(T* result, Value value) {
  return call([&] {
    require(result);
    *result = value;
  });
}

// State that outlives the program's static destructors, which may still call the runtime.
template <class T>
T& global() {
  static T* const state = new T;
  return *state;
}

inline thread_local int current_device = 0;
int device_count();
void require_device(int device, hipError_t otherwise = hipErrorInvalidDevice);

inline size_t round_up(size_t number, size_t step) { return (number + step - 1) / step * step; }

}  // namespace runtime
