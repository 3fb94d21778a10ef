// Barriers, and the end of a wavefront.
#include "machine/wave.h"

namespace emulator {

thread_local const Wave* running_wave;

namespace {

// A wavefront that has ended no longer counts.
void open_barrier_if_all_wait(Block& block) {
  if (block.at_barrier < block.alive) return;
  for (Wave* wave : block.waves)
    if (wave->state == Wave::State::at_block_barrier) wave->state = Wave::State::ready;
  block.at_barrier = 0;
}

}  // namespace

void Wave::wait_for_block() {
  state = State::at_block_barrier;
  ++block->at_barrier;
  open_barrier_if_all_wait(*block);
}

void Wave::wait_for_grid(u32 other_waves) {
  std::vector<Wave*>& waiting = block->grid->at_barrier;
  state = State::at_grid_barrier;
  waiting.push_back(this);
  if (waiting.size() <= other_waves) return;
  for (Wave* wave : waiting) wave->state = State::ready;
  waiting.clear();
}

void Wave::end() {
  state = State::ended;
  --block->alive;
  open_barrier_if_all_wait(*block);
}

}  // namespace emulator
