#include "hipify_support/driver_pointers.h"
#include <cstdint>
#include <hip/hip_runtime.h>

hipDeviceptr_t aligned(hipDeviceptr_t base) { return hipify_either((hipify_address(base) + 255) & ~255ull); }

float* carve(hipDeviceptr_t base, hipDeviceptr_t end, const float* given, size_t offset) {
  hipDeviceptr_t next = hipify_either(hipify_address(base) + offset), copy = base;
  hipify_address_in(next) += 16;
  ++hipify_address_in(next);
  size_t room = hipify_address(end) - hipify_address(next);
  uint64_t number = hipify_address(base);
  hipDeviceptr_t back = hipify_either(number);
  if (hipify_address(next) % 16 != 0 || hipify_address(next) + 4 > hipify_address(end) || copy == 0 || back == end) return nullptr;
  hipMemsetD8(hipify_either(hipify_address(base) + offset), 0, room);
  hipMemcpyDtoD(hipDeviceptr_t(given), hipDeviceptr_t(number), 4);
  return reinterpret_cast<float*>(hipify_address(next) + static_cast<size_t>(hipify_address(base)) % 4);
}
