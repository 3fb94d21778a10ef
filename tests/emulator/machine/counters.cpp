#include "machine/counters.h"

#include <cstdio>

namespace emulator {

Counts counted;
u64 cycles_slept;

Counts counts() { return counted; }

__attribute__((destructor)) static void print_counts() {
  if (!setting("COUNT", 0)) return;
  std::fprintf(stderr, "emulator: %lu launches, %lu wavefront instructions\n", counted.launches, counted.instructions);
  if (counted.matrix_cycles) std::fprintf(stderr, "emulator: %lu cycles of matrix cores\n", counted.matrix_cycles);
}

}  // namespace emulator
