// The GPU's address space. machine.h declares how memory is allocated.
#pragma once
#include "machine/numbers.h"

namespace emulator {

// All allocations lie in one range, so that one comparison catches a pointer to the host's memory.
// What is not allocated within it is protected.
constexpr u64 ARENA_BYTES = 1ull << 44;
extern u8* arena;

// Where flat addresses show the block's shared memory and the thread's stack. Each is 4 GiB long.
constexpr u64 SHARED_APERTURE = 1ull << 48, PRIVATE_APERTURE = 2ull << 48;

// Stops at a memory fault unless the address is in registered host memory.
u8* host_memory_at(u64 address);

inline u8* global_memory_at(u64 address) {
  return address - u64(arena) < ARENA_BYTES ? reinterpret_cast<u8*>(address) : host_memory_at(address);
}

// While one exists, a kernel that touches protected memory stops at a memory fault.
class FaultHandler {
 public:
  FaultHandler();
  ~FaultHandler();
};

}  // namespace emulator
