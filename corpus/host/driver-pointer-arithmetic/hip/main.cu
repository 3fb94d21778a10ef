#include "hipify_support/driver_pointers.h"
#include <cstdint>
#include <vector>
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

uint64_t last(const std::vector<hipDeviceptr_t>& blocks, void* slot, size_t used) {
  auto end = hipify_either(hipify_address(blocks[0]) + used);
  hipDeviceptr_t before = hipify_either(used ? hipify_address(end) - 1 : 0), invalid = hipify_either(~0ull);
  *reinterpret_cast<hipDeviceptr_t*>(slot) = hipify_either(used);
  return hipify_either(before == invalid ? 0 : hipify_address(before) + 1);
}

uint64_t as_number(hipDeviceptr_t pointer) { return hipify_address(pointer); }

// Not driver pointers.
float* advance(float* base, size_t end) { return base + end; }
