// The scheduler. Wavefronts take turns in a fixed order, so a kernel always computes the same.
#include <algorithm>
#include <cfenv>
#include <list>

#include "machine/block_starter.h"
#include "machine/code.h"
#include "machine/counters.h"
#include "machine/memory.h"

namespace emulator {
namespace {

// One block runs at a time. If none ends for this many instructions, it may be waiting for another, so one more joins.
constexpr u64 INSTRUCTIONS_BEFORE_JOINING = 1 << 20;
constexpr size_t MOST_RESIDENT_BLOCKS = 64;

// The program's rounding mode and traps are not the GPU's.
class DefaultFloatingPoint {
 public:
  DefaultFloatingPoint() {
    std::fegetenv(&programs_);
    std::fesetenv(FE_DFL_ENV);
  }
  ~DefaultFloatingPoint() { std::fesetenv(&programs_); }

 private:
  std::fenv_t programs_;
};

}  // namespace

class Dispatch::Scheduler {
 public:
  explicit Scheduler(Launch launch)
      : launch_(std::move(launch)),
        inputs_(prepare_inputs(launch_)),
        starter_(launch_, *inputs_),
        grid_{launch_.kernel},
        blocks_(u64(launch_.grid[0]) * launch_.grid[1] * launch_.grid[2]) {}

  ~Scheduler() {
    for (Block& block : resident_) BlockStarter::retire(block);
    recycle(inputs_);
  }

  u64 executed() const { return executed_; }
  bool has_ended() const { return started_ == blocks_ && resident_.empty(); }

  // Gives each resident wavefront that can run one turn.
  void run_round() {
    while (started_ < blocks_ && has_room()) start_block();
    const u64 before = executed_;
    for (auto block = resident_.begin(); block != resident_.end();) {
      for (Wave* wave : block->waves)
        if (wave->state == Wave::State::ready) run_turn(*wave);
      if (block->alive) {
        ++block;
      } else {
        BlockStarter::retire(*block);
        block = resident_.erase(block);
      }
    }
    if (executed_ == before) stop_at_deadlock();
  }

 private:
  bool has_room() const {
    if (resident_.empty() || launch_.cooperative) return true;
    return executed_ - last_start_ > INSTRUCTIONS_BEFORE_JOINING && resident_.size() < MOST_RESIDENT_BLOCKS;
  }

  void start_block() {
    static const bool reverses = setting("REVERSE", 0);
    Block& block = resident_.emplace_back(&grid_);
    starter_.start(block, started_++);
    if (reverses) std::reverse(block.waves.begin(), block.waves.end());
    last_start_ = executed_;
  }

  void run_turn(Wave& wave) {
    static const u64 slice = std::max(1l, setting("SLICE", 4096)), patience = setting("PATIENCE", 2e8);
    running_wave = &wave;
    wave.state = Wave::State::running;
    u64 count = 0;
    for (; wave.state == Wave::State::running && count < slice; ++count, ++counted.instructions)
      wave.next++->operation->run(wave);
    executed_ += count;
    if (wave.state == Wave::State::running) wave.state = Wave::State::ready;
    if (wave.state == Wave::State::ended) last_end_ = executed_;
    if (executed_ - last_end_ > patience)
      stop(Status::hang, "hang: no wavefront has ended in %lu instructions (HIPIFY_EMULATOR_PATIENCE)", patience);
    running_wave = nullptr;
  }

  [[noreturn]] void stop_at_deadlock() const {
    for (const Wave* wave : resident_.front().waves)
      if (wave->state != Wave::State::ended) running_wave = wave;
    stop(Status::hang, "hang: every wavefront waits at a barrier");
  }

  const Launch launch_;
  KernelInputs* const inputs_;
  const BlockStarter starter_;
  Grid grid_;
  const u64 blocks_;
  std::list<Block> resident_;
  u64 started_ = 0;
  u64 executed_ = 0, last_start_ = 0, last_end_ = 0;  // counts of instructions
};

Dispatch::Dispatch(Launch launch) : scheduler_(new Scheduler(std::move(launch))) { ++counted.launches; }

Dispatch::~Dispatch() = default;

bool Dispatch::advance(u64 instructions) {
  const FaultHandler fault_handler;
  const DefaultFloatingPoint floating_point;
  const u64 before = scheduler_->executed();
  while (!scheduler_->has_ended() && scheduler_->executed() - before < instructions) scheduler_->run_round();
  return scheduler_->has_ended();
}

}  // namespace emulator
