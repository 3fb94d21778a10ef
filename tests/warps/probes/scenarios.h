// The launches and inputs on which every probe runs, the same on an NVIDIA GPU and in the emulator.
#pragma once
#include <stdio.h>
#include <string.h>

typedef unsigned long long Word;

// What a probe needs in order to be defined in CUDA. A scenario serves the needs up to its own.
enum Need { ANY_LANES, WHOLE_WARPS, WHOLE_BLOCK };
enum Lanes { EVERY_LANE, ODD_WARPS, RANDOM_LANES, LAST_LANE, THREE_MASKS };
enum Values { RANDOM, FEW, EDGES, SAME_IN_WARP };

struct Scenario {
  const char* name;
  unsigned x, y, z;
  Need serves;
  Lanes lanes;
  Values values;
  unsigned threads() const { return x * y * z; }
};

const unsigned MOST_THREADS = 256;
const Scenario SCENARIOS[] = {
    {"full-random", 256, 1, 1, WHOLE_BLOCK, EVERY_LANE, RANDOM},
    {"full-3d-edges", 8, 4, 4, WHOLE_BLOCK, EVERY_LANE, EDGES},
    {"full-uniform", 128, 1, 1, WHOLE_BLOCK, EVERY_LANE, SAME_IN_WARP},
    {"one-warp", 32, 1, 1, WHOLE_WARPS, EVERY_LANE, RANDOM},
    {"three-warps", 24, 4, 1, WHOLE_WARPS, EVERY_LANE, FEW},
    {"upper-halves", 128, 1, 1, WHOLE_WARPS, ODD_WARPS, RANDOM},
    {"ragged-45", 45, 1, 1, ANY_LANES, EVERY_LANE, FEW},
    {"ragged-7", 7, 1, 1, ANY_LANES, EVERY_LANE, EDGES},
    {"sparse-random", 128, 1, 1, ANY_LANES, RANDOM_LANES, RANDOM},
    {"sparse-edges", 100, 1, 1, ANY_LANES, RANDOM_LANES, EDGES},
    {"sparse-uniform", 64, 1, 1, ANY_LANES, RANDOM_LANES, SAME_IN_WARP},
    {"last-lane", 64, 1, 1, ANY_LANES, LAST_LANE, RANDOM},
    {"disjoint-masks", 96, 1, 1, ANY_LANES, THREE_MASKS, FEW},
};

// One thread's inputs. It sits the probe out when `mask` is 0.
struct Input {
  Word bits;
  unsigned mask;    // the lanes that make the call with it
  unsigned member;  // one of those lanes
  unsigned rank;    // a number below their count
  int operand;      // from -8 to 71
  int vote;
  float real;       // finite, and of a size that makes the order of additions show
  int zero;         // in place of padding, which the probes that copy would read
};

struct Probe {
  const char* name;
  Need need;
  void (*kernel)(const Input*, Word*);
};

inline Word scrambled(Word x) {
  for (int round = 0; round < 3; ++round) x = (x + 0x2545f4914f6cdd1dull) * 0x9e3779b97f4a7c15ull, x ^= x >> 29;
  return x;
}

// Threads of a warp with the same team share a mask. Team 0 sits out.
inline unsigned team_of(const Scenario& scenario, unsigned thread) {
  if (thread >= scenario.threads()) return 0;
  switch (scenario.lanes) {
    case ODD_WARPS: return thread / 32 % 2;
    case RANDOM_LANES: return scrambled(thread + 1000 * scenario.values) % 5 < 3;
    case LAST_LANE: return thread % 32 == 31;
    case THREE_MASKS: return 1 + scrambled(thread) % 3;
    default: return 1;
  }
}

inline Input input_of(const Scenario& scenario, unsigned thread) {
  // Zeros, signs, limits, infinities and NaNs, read as 32 or as 64 bits.
  static const Word edges[] = {0,          1,          0x7fffffff, 0x80000000,    0xffffffff,     0x7fc00000,
                               0x7f800000, 1ull << 32, 1ull << 63, 0xfffull << 51, 0x7ffull << 52, ~0ull};
  const Word random = scrambled(scenario.values == SAME_IN_WARP ? thread / 32 : thread);
  Input input = {};
  input.bits = scenario.values == EDGES ? edges[random % 12] : scenario.values == FEW ? scrambled(random % 3) : random;
  input.operand = int(scrambled(random) % 80) - 8;
  input.vote = scenario.values == SAME_IN_WARP ? thread / 32 % 2 : (random >> 20) % 2 * input.operand;
  input.real = float(int(random >> 40) - (1 << 23)) / float(1 << (random >> 8) % 12);
  unsigned members[32], count = 0;
  for (unsigned lane = 0; lane < 32; ++lane) {
    const unsigned team = team_of(scenario, thread / 32 * 32 + lane);
    if (team && team == team_of(scenario, thread)) input.mask |= 1u << (members[count++] = lane);
  }
  if (count) input.member = members[input.rank = (random >> 12) % count];
  return input;
}

// Prints a line for each probe whose name starts with `prefix` and each scenario: every thread's result.
template <unsigned Count, class Launch>
void print_results(const Probe (&probes)[Count], const char* prefix, Launch launch) {
  for (const Probe& probe : probes) {
    for (const Scenario& scenario : SCENARIOS) {
      if (probe.need > scenario.serves || strncmp(probe.name, prefix, strlen(prefix))) continue;
      Input inputs[MOST_THREADS];
      Word results[MOST_THREADS] = {};
      for (unsigned thread = 0; thread < MOST_THREADS; ++thread) inputs[thread] = input_of(scenario, thread);
      launch(probe, scenario, inputs, results);
      printf("%s %s", probe.name, scenario.name);
      for (unsigned thread = 0; thread < scenario.threads(); ++thread) {
        inputs[thread].mask ? printf(" %llx", results[thread]) : printf(" -");
      }
      printf("\n");
    }
  }
}
