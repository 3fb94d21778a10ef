#include "hipify_support/driver_pointers.h"
#include <cstdint>
#include <cstdio>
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

int main() {
  hipCtx_t context;
  hipInit(0);
  hipDevicePrimaryCtxRetain(&context, 0);
  hipCtxSetCurrent(context);
  hipDeviceptr_t arena, spare;
  hipMalloc(&arena, 64);
  hipMalloc(&spare, 4);
  hipMemsetD8(arena, 7, 64);
  float* carved = carve(arena, hipify_either(hipify_address(arena) + 64), reinterpret_cast<float*>(spare), 15);
  unsigned char bytes[64], copied[4];
  hipMemcpyDtoH(bytes, arena, sizeof bytes);
  hipMemcpyDtoH(copied, spare, sizeof copied);
  printf("%d %d %d %d %d\n", bytes[14], bytes[15], bytes[46], bytes[47], copied[3]);
  printf("%td\n", carved - reinterpret_cast<float*>(arena));

  // Addresses that are never read, with bits above the lower 32.
  hipDeviceptr_t far = hipify_either(0x7654fffffff1ull), slot = 0;
  printf("%llx\n", (unsigned long long)as_number(aligned(far)));
  printf("%llx\n", (unsigned long long)last({far}, &slot, 0x100000020));
  printf("%llx\n", (unsigned long long)as_number(slot));
}
