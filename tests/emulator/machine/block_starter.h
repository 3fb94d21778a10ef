// Starts a launch's blocks, with the registers that the kernel's descriptor asks for.
#pragma once
#include "machine/kernel_inputs.h"
#include "machine/wave.h"

namespace emulator {

class BlockStarter {
 public:
  BlockStarter(const Launch&, const KernelInputs&);

  // Blocks are numbered along x first.
  void start(Block&, u64 number) const;
  // Takes back the wavefronts of a block that has ended.
  static void retire(Block&);

 private:
  void start(Wave&, Block&, int number) const;

  const Launch& launch_;
  Instruction* entry_;
  std::vector<u32> user_registers_;
  std::vector<int> block_index_axes_;
  std::vector<u32> packed_thread_indices_;
  bool flushes_denormals_;
};

}  // namespace emulator
