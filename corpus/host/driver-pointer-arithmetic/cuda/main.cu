#include <cstdint>
#include <cstdio>
#include <vector>
#include <cuda.h>

CUdeviceptr aligned(CUdeviceptr base) { return (base + 255) & ~255ull; }

float* carve(CUdeviceptr base, CUdeviceptr end, const float* given, size_t offset) {
  CUdeviceptr next = base + offset, copy = base;
  next += 16;
  ++next;
  size_t room = end - next;
  uint64_t number = base;
  CUdeviceptr back = number;
  if (next % 16 != 0 || next + 4 > end || copy == 0 || back == end) return nullptr;
  cuMemsetD8(base + offset, 0, room);
  cuMemcpyDtoD(reinterpret_cast<CUdeviceptr>(given), static_cast<CUdeviceptr>(number), 4);
  return reinterpret_cast<float*>(next + static_cast<size_t>(base) % 4);
}

uint64_t last(const std::vector<CUdeviceptr>& blocks, void* slot, size_t used) {
  auto end = blocks[0] + used;
  CUdeviceptr before = used ? end - 1 : 0, invalid = ~0ull;
  *reinterpret_cast<CUdeviceptr*>(slot) = used;
  return before == invalid ? 0 : before + 1;
}

uint64_t as_number(CUdeviceptr pointer) { return pointer; }

// Not driver pointers.
float* advance(float* base, size_t end) { return base + end; }

int main() {
  CUcontext context;
  cuInit(0);
  cuDevicePrimaryCtxRetain(&context, 0);
  cuCtxSetCurrent(context);
  CUdeviceptr arena, spare;
  cuMemAlloc(&arena, 64);
  cuMemAlloc(&spare, 4);
  cuMemsetD8(arena, 7, 64);
  float* carved = carve(arena, arena + 64, reinterpret_cast<float*>(spare), 15);
  unsigned char bytes[64], copied[4];
  cuMemcpyDtoH(bytes, arena, sizeof bytes);
  cuMemcpyDtoH(copied, spare, sizeof copied);
  printf("%d %d %d %d %d\n", bytes[14], bytes[15], bytes[46], bytes[47], copied[3]);
  printf("%td\n", carved - reinterpret_cast<float*>(arena));

  // Addresses that are never read, with bits above the lower 32.
  CUdeviceptr far = 0x7654fffffff1ull, slot = 0;
  printf("%llx\n", (unsigned long long)as_number(aligned(far)));
  printf("%llx\n", (unsigned long long)last({far}, &slot, 0x100000020));
  printf("%llx\n", (unsigned long long)as_number(slot));
}
