// Runs a block as an AMD GPU would, with a fiber for each lane. A lane parks at every cross-lane call.
// The lanes that are least far through the code then make their call together, which is how structured
// control flow reconverges. That needs call stacks in source order: compile with -O0.
#include <hip/hip_runtime.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <ucontext.h>

#include <algorithm>
#include <random>
#include <vector>

dim3 threadIdx, blockIdx(0, 0, 0), blockDim, gridDim;

namespace {

enum class Call { ballot, permute, pause, block_barrier, finished };

struct Lane {
  jmp_buf context;
  void** entry_frame;
  std::vector<void*> place;  // Return addresses, outermost first.
  Call call;
  unsigned source;
  unsigned long long value;
  alignas(16) char stack[32768];
};

Lane lanes[1024];
jmp_buf scheduler;
unsigned current, width, threads;
void (*running_kernel)();

unsigned long long park(Call call, unsigned long long value = 0, unsigned source = 0) {
  Lane& lane = lanes[current];
  lane.call = call, lane.value = value, lane.source = source;
  lane.place.clear();
  for (void** frame = (void**)__builtin_frame_address(0); frame != lane.entry_frame; frame = (void**)frame[0]) {
    lane.place.push_back(frame[1]);
  }
  std::reverse(lane.place.begin(), lane.place.end());
  if (!_setjmp(lane.context)) _longjmp(scheduler, 1);
  return lane.value;
}

void lane_main() {
  lanes[current].entry_frame = (void**)__builtin_frame_address(0);
  running_kernel();
  park(Call::finished);
}

void select_lane(unsigned thread) {
  current = thread;
  threadIdx = dim3(thread % blockDim.x, thread / blockDim.x % blockDim.y, thread / blockDim.x / blockDim.y);
}

// Later switches use longjmp, which unlike setcontext makes no system call.
void start(unsigned thread) {
  ucontext_t context;
  getcontext(&context);
  context.uc_stack.ss_sp = lanes[thread].stack;
  context.uc_stack.ss_size = sizeof(lanes[thread].stack);
  makecontext(&context, lane_main, 0);
  select_lane(thread);
  if (!_setjmp(scheduler)) setcontext(&context);
}

void resume(unsigned thread) {
  select_lane(thread);
  if (!_setjmp(scheduler)) _longjmp(lanes[thread].context, 1);
}

std::vector<unsigned> active_lanes(unsigned wavefront) {
  std::vector<unsigned> active;
  for (unsigned thread = wavefront * width; thread < std::min(threads, (wavefront + 1) * width); ++thread) {
    if (lanes[thread].call == Call::finished) continue;
    if (!active.empty() && lanes[thread].place < lanes[active[0]].place) active.clear();
    if (active.empty() || lanes[thread].place == lanes[active[0]].place) active.push_back(thread);
  }
  return active;
}

void execute(const std::vector<unsigned>& active) {
  unsigned long long votes = 0, words[64] = {};  // An inactive lane reads as 0.
  for (unsigned thread : active) {
    words[thread % width] = lanes[thread].value;
    votes |= (lanes[thread].value & 1) << thread % width;
  }
  for (unsigned thread : active) {
    lanes[thread].value = lanes[thread].call == Call::ballot ? votes : words[lanes[thread].source % width];
  }
  for (unsigned thread : active) resume(thread);
}

unsigned lanes_below(unsigned long long mask) { return __builtin_popcountll(mask & ((1ull << current % width) - 1)); }

}  // namespace

unsigned __builtin_amdgcn_mbcnt_lo(unsigned mask, unsigned addend) { return lanes_below(mask) + addend; }
unsigned __builtin_amdgcn_mbcnt_hi(unsigned mask, unsigned addend) { return lanes_below(1ull * mask << 32) + addend; }
unsigned long long __builtin_amdgcn_ballot_w64(bool vote) { return park(Call::ballot, vote); }
int __builtin_amdgcn_ds_bpermute(int address, int word) { return park(Call::permute, word, unsigned(address) / 4); }
void __builtin_amdgcn_wave_barrier() { park(Call::pause); }
void __builtin_amdgcn_s_sleep(int) { park(Call::pause); }
void __syncthreads() { park(Call::block_barrier); }

// Wavefronts take turns at random and in bursts, so that a missing barrier shows.
void simulate(dim3 block, unsigned lanes_in_wavefront, void (*kernel)()) {
  static std::minstd_rand random(1);
  blockDim = block, width = lanes_in_wavefront, threads = block.x * block.y * block.z, running_kernel = kernel;
  for (unsigned thread = 0; thread < threads; ++thread) start(thread);
  std::vector<std::vector<unsigned>> next;
  for (unsigned wavefront = 0; wavefront * width < threads; ++wavefront) next.push_back(active_lanes(wavefront));
  const auto can_run = [&](unsigned w) { return !next[w].empty() && lanes[next[w][0]].call != Call::block_barrier; };
  const auto step = [&](unsigned w) { execute(next[w]), next[w] = active_lanes(w); };
  for (unsigned turn = 0; turn < 10000; ++turn) {
    std::vector<unsigned> ready, alive;
    for (unsigned w = 0; w < next.size(); ++w) {
      if (can_run(w)) ready.push_back(w);
      if (!next[w].empty()) alive.push_back(w);
    }
    if (alive.empty()) return;
    if (ready.empty()) {
      for (unsigned w : alive) step(w);
      continue;
    }
    const unsigned chosen = ready[random() % ready.size()];
    for (unsigned burst = 1 + random() % 12; burst && can_run(chosen); --burst) step(chosen);
  }
  fputs("the block hangs\n", stderr);
  exit(1);
}
