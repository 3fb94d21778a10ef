// The state of a wavefront, and of the block and the grid that it belongs to.
#pragma once
#include <vector>

#include "machine/machine.h"
#include "machine/numbers.h"

namespace emulator {

constexpr int MOST_LANES = 64;

// Scalar registers with names. ZERO and SINK are ours: constants read the first, and `null` is written to the second.
enum : u16 { FLAT_SCRATCH = 102, VCC = 106, M0 = 124, EXEC = 126, ZERO = 128, SINK = 130, SCALAR_REGISTERS = 132 };

// Vector registers. SPARE is ours: it keeps a value that an instruction overwrites while it still needs it.
enum : u16 { FIRST_ACCUMULATOR = 256, SPARE = 512, VECTOR_REGISTERS = 514 };

struct Instruction;
struct Wave;

struct Grid {
  const Kernel* kernel;
  std::vector<Wave*> at_barrier;
};

struct Block {
  Grid* grid;
  u32 index[3];
  std::vector<u8> shared;
  std::vector<Wave*> waves;
  int alive = 0, at_barrier = 0;
};

struct Wave {
  enum class State : u8 { running, ready, at_block_barrier, at_grid_barrier, ended };

  alignas(64) u32 v[VECTOR_REGISTERS][MOST_LANES];
  u32 s[SCALAR_REGISTERS];
  bool scc;
  State state;
  u8 indexed_operands;     // set by s_set_gpr_idx_on
  bool flushes_denormals;  // of 32-bit floats
  int lanes, number;
  Instruction* next;
  Block* block;
  std::vector<u8> stacks;  // one lane's after another's
  u32 stack_bytes;

  // With 32 lanes, the upper half stays zero.
  u64 exec() const { return read_at<u64>(&s[EXEC]); }
  void set_exec(u64 mask) { write_at(&s[EXEC], mask); }
  const Kernel& kernel() const { return *block->grid->kernel; }

  void wait_for_block();
  void wait_for_grid(u32 other_waves);
  void end();
};

// The wavefront that this thread is running, if any.
extern thread_local const Wave* running_wave;

template <class Action>
void for_each_lane(u64 mask, Action action) {
  for (; mask; mask &= mask - 1) action(__builtin_ctzll(mask));
}

}  // namespace emulator
