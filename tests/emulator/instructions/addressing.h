// Where each lane of a memory instruction reads or writes.
#pragma once
#include "instructions/statement.h"

namespace emulator {

enum class Space : u8 { global, flat, scratch, buffer, shared };

struct Addressing {
  // Takes the operand with each lane's address. The others follow the data, so they are taken in a second step.
  Addressing(Statement&, Space, u32 bytes);
  void take_rest(Statement&);

  // Gives each active lane's place in the host's memory, or stops at a memory fault.
  void locate(Wave&, u8** places) const;

  Space space;
  u32 bytes;
  u16 vector = 0;
  bool has_vector = false, has_base = false;
  ScalarSource base, buffer_offset;  // A buffer's base is its resource.
  i32 offset = 0;
};

// The modifiers about caches, which there are none of here.
void ignore_cache_policy(Statement&);

}  // namespace emulator
