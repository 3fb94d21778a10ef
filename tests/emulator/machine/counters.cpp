#include "machine/counters.h"

#include <cstdio>

namespace emulator {

Counts counted;
u64 cycles_slept;

Counts counts() { return counted; }

__attribute__((destructor)) static void print_counts() {
  if (setting("COUNT", 0))
    std::fprintf(stderr, "emulator: %lu launches, %lu wavefront instructions\n", counted.launches,
                 counted.instructions);
}

}  // namespace emulator
