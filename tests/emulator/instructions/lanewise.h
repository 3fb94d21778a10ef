// Vector instructions in which each lane computes from its own operands. A row gives the computation alone.
// Modifiers, parts of registers and the EXEC mask are handled once, around it.
#pragma once
#include "instructions/dpp.h"
#include "instructions/opcodes.h"

namespace emulator {

// Lanes are computed in groups, up to the last one that is active. A group is one vector of the host.
constexpr int GROUP = 8;

// Each pointer is to one word for each lane. The high words of 64-bit values follow, as in the next register.
// A bit of a mask is a word too, of all zeros or all ones.
using Compute = void (*)(const u32* a, const u32* b, const u32* c, u32* result, u32* flags, size_t groups);

// Which operands have M0 added to their register's number. These are the bits of s_set_gpr_idx_on.
enum : u8 { INDEXES_SOURCE = 1, INDEXES_RESULT = 8 };

struct Source {
  enum class Kind : u8 { ready, vector, scalar, mask };

  Source() = default;
  Source(const Operand&, Type);

  Kind kind = Kind::ready;
  Type type;
  Part part;
  bool negate = false, absolute = false, sign_extend = false;
  bool widens = false;   // from a half to a float
  bool flushes = false;  // denormals
  bool is_modified = false;
  u16 reg = 0;
  ScalarSource scalar;
  const u32* ready = nullptr;  // a constant, in every lane
};

struct Destination {
  enum class Rest : u8 { zero, sign, keep };  // what becomes of the bits outside the part

  u16 reg = 0;
  Type type;
  Part part;
  Rest rest = Rest::zero;
  bool clamps = false, flushes = false;
  f32 scale = 1;
  bool is_modified = false;
};

struct Lanewise : Operation {
  Compute compute;
  Source sources[3];
  Destination result;
  u16 flags = SINK;  // the scalar register for carries
  bool writes_exec = false;
  u8 indexed_operands = 0;
  const Dpp* dpp = nullptr;
};

// Readies it to run, once its fields are final.
const Lanewise* finished(Lanewise);

// Two that both read their sources before either writes.
const Operation* together(Lanewise first, Lanewise second);

}  // namespace emulator
