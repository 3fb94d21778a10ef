#include "arena.h"

size_t clear(Arena* arena, Address* blocks) {
  cuMemsetD8(arena->start + arena->used, 0, 16);
  cuMemsetD8(blocks[1] + 8, 0, 16);
  return arena->limit() - arena->start;
}

template <class Buffer>
void clear_tail(Buffer buffer) {
  cuMemsetD8(buffer.data() + 8, 0, 16);
}
