// Messages about the running kernel. machine.h declares stop().
#pragma once

namespace emulator {

// Aborts the process, as ROCm does after a trap in a kernel.
[[noreturn]] void stop_at_trap();

// Prints as stop() does, and goes on.
void note(const char* format, ...) __attribute__((format(printf, 1, 2)));

}  // namespace emulator
