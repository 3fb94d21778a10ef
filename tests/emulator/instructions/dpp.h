// Data-parallel primitives: a modifier that takes an instruction's first source from another lane.
#pragma once
#include "instructions/statement.h"

namespace emulator {

struct Dpp {
  i8 source_of[MOST_LANES];  // or -1
  u64 enabled;               // by row_mask and bank_mask
  bool reads_inactive;       // fi
  bool missing_is_zero;      // bound_ctrl. Otherwise a lane that has no source is not written.

  u64 written(u64 exec) const;
  void permute(const u32* from, u32* to, u64 exec) const;
};

// Null if the statement has no such modifier.
const Dpp* take_dpp(Statement&);

}  // namespace emulator
