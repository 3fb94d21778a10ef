#include "hipify_support/driver_pointers.h"
#include "hip/hip_runtime.h"
#include "arena.h"

size_t clear(Arena* arena, Address* blocks) {
  hipMemsetD8(hipify_either(hipify_address(arena->start) + arena->used), 0, 16);
  hipMemsetD8(hipify_either(hipify_address(blocks[1]) + 8), 0, 16);
  return hipify_address(arena->limit()) - hipify_address(arena->start);
}

template <class Buffer>
void clear_tail(Buffer buffer) {
  hipMemsetD8(buffer.data() + 8, 0, 16);
}
