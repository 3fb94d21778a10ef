// How much has run, and the clocks that follow from it.
#pragma once
#include "machine/machine.h"
#include "machine/numbers.h"

namespace emulator {

extern Counts counted;
extern u64 cycles_slept;

// Each instruction takes long, so that a kernel that waits for the clock needs few of them.
inline u64 shader_cycles() { return counted.instructions * 64 + cycles_slept; }
// A clock of 100 MHz, beside shaders of 1.6 GHz.
inline u64 real_time_ticks() { return shader_cycles() / 16; }

}  // namespace emulator
