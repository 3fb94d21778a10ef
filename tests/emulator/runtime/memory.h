// The memory that the runtime knows of. Any other pointer is to pageable host memory.
#pragma once
#include "runtime/api.h"

namespace runtime {

constexpr size_t page_bytes = 4096;

struct Allocation {
  // What gives the memory back: hipFree, hipHostUnregister, hipMemAddressFree, or nothing.
  enum Origin { allocated, registered, reserved, variable };

  char* base;
  size_t bytes;
  hipMemoryType type;
  int device;
  unsigned flags = 0;
  Origin origin = allocated;
  hipMemPool_t pool = nullptr;
  bool in_graph = false;  // never given back, since the next launch of the graph uses the same address
};

Allocation& remember(const Allocation&);
void forget(const void* base);

// The allocation that holds an address, or null.
Allocation* find_allocation(const void* address);
Allocation& require_allocated(const void* address, size_t bytes);

// Null for no bytes.
char* allocate_memory(size_t bytes, hipMemoryType, int device, unsigned flags = 0);
void free_memory(void* base);
void free_device_memory(int device);
void return_to_pool(Allocation&);

// A file descriptor for whole pages of zeros.
int create_memory_file(size_t bytes);

}  // namespace runtime
